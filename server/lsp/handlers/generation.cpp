// Code actions that write checks from the output, and that split and merge prefixes.
#include "core/features/generate/generate.h"
#include "core/features/prefixes/prefixes.h"
#include "core/ir/compiled_function.h"
#include "core/model/wording.h"
#include "core/syntax/check_file.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/calls.h"
#include "server/lsp/handlers/obstacles.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

constexpr const char *rewriteKind = "refactor.rewrite";

Json rewriteActions(Query &query, std::span<const Fix> fixes) {
  Json actions = Json::array();
  for (const Fix &fix : fixes)
    actions.push_back({{"title", displayable(fix.title)},
                       {"kind", rewriteKind},
                       {"edit", query.places.workspaceEdit(fix.edits)}});
  return actions;
}

/// Only a look at the outputs tells what can be written, so a glance offers the commonest case.
Json rewritesAtAGlance(Query &query, const Checked &checked) {
  uint32_t line = query.range().start.line;
  std::optional<SourceFunction> function = sourceFunctionAt(query.file.text(), line);
  if (!function || line >= function->body || !query.file.joined.run || query.file.joined.stale)
    return Json::array();
  auto action = costlyAction(query, "Write this function's checks anew from the output", [&] {
    std::vector<Fix> fixes = writeFunctionChecks(checked.analysis, line, query.stop);
    return fixes.empty() ? std::vector<TextEdit>() : fixes.front().edits;
  });
  return action ? Json::array({*action}) : Json::array();
}

/// A selection of whole lines ends at the start of the next.
LineSpan linesOf(Range range) {
  return {range.start.line,
          range.end.line + (range.end.column > 0 || range.end.line == range.start.line)};
}

/// Those for the whole file are on its RUN lines, or on the first line of a file that has none.
std::optional<Json> rewritesOfFile(Query &query, const Checked &checked) {
  const Document &document = query.document();
  uint32_t line = query.range().start.line;
  std::vector<const Step *> commands = query.file.test.script->commands();
  auto here =
      std::ranges::find_if(commands, [&](auto *step) { return holdsLine(step->range, line); });
  if (here == commands.end() && (!commands.empty() || line > 0))
    return std::nullopt;
  Json actions = Json::array();
  if (!query.file.joined.run || query.file.joined.stale || document.calls().empty())
    return actions;
  auto offer = [&](std::string_view title, const FileRequest &request) {
    if (auto action = costlyAction(
            query, title, [&] { return writeFileChecks(checked.analysis, request, query.stop); }))
      actions.push_back(std::move(*action));
  };
  std::vector<size_t> calls = commands.empty() ? std::vector<size_t>() : callsOf(document, **here);
  if (!calls.empty() && calls.size() < document.calls().size())
    offer(fmt::format("Write the missing checks for {}", nameCalls(document, calls)), {calls});
  offer("Write the missing checks for the whole file", {});
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (!document.checks(call).directives.empty()) {
      offer("Replace the checks of every function", {.replaces = true});
      break;
    }
  return commands.empty() && actions.empty() ? std::nullopt : std::optional(actions);
}

/// On the header of a function, they are those of all its lines.
std::optional<Fix> writeStatements(const Query &query, const Checked &checked) {
  LineSpan lines = linesOf(query.range());
  std::string_view what = lines.size() == 1 ? "this line" : "these lines";
  if (auto function = sourceFunctionAt(query.file.text(), lines.begin);
      function && lines.size() == 1 && lines.begin < function->body)
    lines = {function->line, function->end}, what = "each line of this function";
  std::vector<TextEdit> edits = writeStatementChecks(checked.analysis, lines, {}, query.stop);
  if (edits.empty())
    return std::nullopt;
  return Fix{fmt::format("Check what the output says about {}", what), std::move(edits)};
}

Json rewritesInTest(Query &query, const Checked &checked) {
  if (std::optional<Json> actions = rewritesOfFile(query, checked))
    return *actions;
  if (query.isGlance())
    return rewritesAtAGlance(query, checked);
  Range range = query.range();
  std::vector<Fix> fixes = writeFunctionChecks(checked.analysis, range.start.line, query.stop);
  for (const std::optional<Fix> &fix :
       {writeStatements(query, checked), captureLiteral(checked.analysis, range, query.stop),
        splitPrefix(checked.analysis, range.start.line),
        mergePrefixes(*checked.analysis.document, range.start.line)})
    if (fix)
      fixes.push_back(*fix);
  return rewriteActions(query, fixes);
}

Json rewritesInOutput(Query &query, const Checked &checked, size_t call, Position) {
  if (!query.client.has("textDocument/codeAction/codeActionLiteralSupport") ||
      !isWanted(rewriteKind, member(query.params, "context/only")))
    return nullptr;
  auto [first, end] =
      linesOf(rangeFrom(query.params.at("range"), query.file.output(call)->original()));
  std::optional<Fix> fix = writeLineChecks(checked.analysis, call, first, end, query.stop);
  if (!fix && asksOnlyFor(query, rewriteKind))
    return refusal(query, "Write checks for these lines", whyNoChecks(query.file, checked, call));
  return fix ? rewriteActions(query, {&*fix, 1}) : Json();
}

} // namespace

void addGeneration(Features &features) {
  features.onCodeAction(rewriteKind, rewritesInTest);
  features.onOutput("textDocument/codeAction", rewritesInOutput);
}

} // namespace filecheck::lsp
