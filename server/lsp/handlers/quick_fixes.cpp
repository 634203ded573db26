// Code actions that mend a diagnostic.
#include "core/features/repair/quick_fixes.h"
#include "core/features/repair/repair.h"
#include "server/lsp/convert/diagnostics.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"
#include "server/run/result/repairable.h"

namespace filecheck::lsp {
namespace {

/// Trying a fix out costs a match, and a selection may cover thousands of failures.
constexpr size_t maxDiagnosticsToFix = 20;

/// The repair of the label block at a line, unless one of `fixes` comes to the same.
std::optional<Json> blockAction(Query &query, const Checked &checked, uint32_t line,
                                std::span<const Fix> fixes) {
  std::optional<std::vector<bool>> calls = repairableCalls(query.file.joined, checked.report);
  if (!calls)
    return std::nullopt;
  return costlyAction(query, "Update the checks of this block from the output", [&] {
    std::vector<TextEdit> edits = repair(checked.analysis, {*calls, {line, line + 1}, query.stop});
    std::string result = applyEdits(query.file.text(), edits);
    auto isSame = [&](const Fix &fix) {
      return applyEdits(query.file.text(), fix.edits) == result;
    };
    // Once the action has been offered, it must work.
    return !query.resolving && std::ranges::any_of(fixes, isSame) ? std::vector<TextEdit>() : edits;
  });
}

/// `isFirst` is for the first mismatch in the range.
Json fixesFor(Query &query, const Checked &checked, const Diagnostic &diagnostic, bool isFirst) {
  Json actions = Json::array();
  auto offerCommand = [&](const char *title, const char *name) {
    actions.push_back({{"title", title}, {"command", command(query, title, name)}});
  };
  if (diagnostic.code == nameOf(Blocker::Untrusted))
    offerCommand("Trust this folder...", "filecheck.trust");
  if (diagnostic.code == nameOf(Blocker::ScriptEdited))
    offerCommand("Run the edited RUN lines", "filecheck.run");
  std::vector<Fix> fixes = diagnostic.fixes;
  // A mismatch that is no error is one that the test expects.
  bool isFailure = diagnostic.severity == Severity::Error && isMismatch(diagnostic);
  auto search = [&] { return quickFixes(checked.analysis, diagnostic, query.stop); };
  if (isFailure && !query.isGlance() && !query.resolving)
    std::ranges::move(search(), std::back_inserter(fixes));
  for (const Fix &fix : fixes)
    actions.push_back(
        {{"title", displayable(fix.title)}, {"edit", query.places.workspaceEdit(fix.edits)}});
  auto likeliest = [&] {
    std::vector<Fix> found = search();
    return found.empty() ? std::vector<TextEdit>() : found.front().edits;
  };
  if (auto action = isFirst && isFailure && query.isGlance()
                        ? costlyAction(query, "Update this check from the output", likeliest)
                        : std::nullopt)
    actions.push_back(std::move(*action));
  if (auto action =
          isFirst ? blockAction(query, checked, diagnostic.range.start.line, fixes) : std::nullopt)
    actions.push_back(std::move(*action));
  return actions;
}

// A diagnostic may underline one token, so its fixes are offered anywhere on its lines.
Json quickFixActions(Query &query, const Checked &checked) {
  Range range = query.range();
  Json actions = Json::array();
  size_t count = 0;
  size_t mismatches = 0;
  for (const Diagnostic &diagnostic : checked.report.diagnostics) {
    if (diagnostic.range.end.line < range.start.line ||
        diagnostic.range.start.line > range.end.line)
      continue;
    if (++count > maxDiagnosticsToFix || query.stop.stop_requested())
      break;
    Json fixes = fixesFor(query, checked, diagnostic, isMismatch(diagnostic) && ++mismatches == 1);
    // An editor may apply a preferred action on one key, which is too little consent for a command.
    if (fixes.size() == 1 && fixes[0].contains("edit"))
      fixes[0]["isPreferred"] = true;
    for (Json &action : fixes) {
      action["diagnostics"] = Json::array({toJson(diagnostic, query.places, query.client)});
      actions.push_back(std::move(action));
    }
  }
  return actions;
}

} // namespace

void addQuickFixes(Features &features) { features.onCodeAction("quickfix", quickFixActions); }

} // namespace filecheck::lsp
