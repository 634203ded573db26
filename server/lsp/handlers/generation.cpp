// Code actions that write checks from the output.
#include "core/features/generate/generate.h"
#include "core/ir/compiled_function.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/obstacles.h"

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

Json rewritesInTest(Query &query, const Checked &checked) {
  if (query.isGlance())
    return rewritesAtAGlance(query, checked);
  Range range = query.range();
  std::vector<Fix> fixes = writeFunctionChecks(checked.analysis, range.start.line, query.stop);
  if (std::optional<Fix> fix = captureLiteral(checked.analysis, range, query.stop))
    fixes.push_back(std::move(*fix));
  return rewriteActions(query, fixes);
}

Json rewritesInOutput(Query &query, const Checked &checked, size_t call, Position) {
  if (!query.client.has("textDocument/codeAction/codeActionLiteralSupport") ||
      !isWanted(rewriteKind, member(query.params, "context/only")))
    return nullptr;
  auto [start, end] = rangeFrom(query.params.at("range"), query.file.output(call)->original());
  // A selection of whole lines ends at the start of the next.
  uint32_t endLine = end.line + (end.column > 0 || end.line == start.line);
  std::optional<Fix> fix = writeLineChecks(checked.analysis, call, start.line, endLine, query.stop);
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
