// Code actions that fix a diagnostic.
#include "core/features/repair/quick_fixes.h"
#include "core/edit/verifier.h"
#include "core/features/repair/repair.h"
#include "server/lsp/convert/diagnostics.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/repair_actions.h"
#include "server/run/result/repairable.h"

#include <algorithm>

namespace filecheck::lsp {
namespace {

/// Trying a fix out costs a match, and a selection may cover thousands of failures.
constexpr size_t maxDiagnosticsToFix = 20;

/// The repair of the label block at a line, unless one of `fixes` comes to the same.
std::optional<Json> blockAction(Query &query, const Checked &checked,
                                const std::vector<bool> &calls, uint32_t line,
                                std::span<const Fix> fixes) {
  return repairAction(query, checked, "Update the checks of this block from the output", [&] {
    std::vector<TextEdit> edits = repair(checked.analysis, {calls, {line, line + 1}, query.stop});
    std::string result = applyEdits(query.file.text(), edits);
    auto isSame = [&](const Fix &fix) {
      return applyEdits(query.file.text(), fix.edits) == result;
    };
    // Once the action has been offered, it must work.
    return !query.resolving && std::ranges::any_of(fixes, isSame) ? std::vector<TextEdit>() : edits;
  });
}

/// Every edit in the file that has the same causes as the one at a line.
std::optional<Json> causeAction(Query &query, const Checked &checked,
                                const std::vector<bool> &calls, uint32_t line) {
  // A large file would be repaired at every move of the cursor, unless the client can ask later.
  if (query.isAutomatic() && query.isLarge() && !query.defersEdits())
    return std::nullopt;
  return repairAction(query, checked, "Make the same change throughout the file", [&] {
    RepairOptions options{.calls = calls, .stop = query.stop};
    ClassifiedEdits all(checked.analysis, repair(checked.analysis, options), query.stop);
    options.only.emplace();
    auto isHere = [&](const ClassifiedChange &change) { return change.before.begin == line; };
    for (const ClassifiedChange &change : all.changes)
      for (const EditCause &cause : isHere(change) ? change.causes : std::vector<EditCause>())
        options.only->names.insert(cause.id());
    bool recurs = std::ranges::any_of(all.changes, [&](const ClassifiedChange &change) {
      return !isHere(change) && !change.causes.empty() && options.only->accepts(change.causes);
    });
    return recurs || query.resolving ? repair(checked.analysis, options) : std::vector<TextEdit>();
  });
}

/// The actions that go beyond one line. A generated test has its script instead.
std::vector<Json> widerActions(Query &query, const Checked &checked, uint32_t line,
                               std::span<const Fix> fixes) {
  std::vector<Json> actions;
  if (std::optional<Json> script = updateScriptAction(query))
    actions.push_back(std::move(*script));
  else if (auto calls = repairableCalls(query.file.joined, checked.report))
    for (const std::optional<Json> &action : {blockAction(query, checked, *calls, line, fixes),
                                              causeAction(query, checked, *calls, line)})
      if (action)
        actions.push_back(*action);
  return actions;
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
  // A review tried its fixes on the text of its time.
  if (&diagnostic >= std::span(checked.report.diagnostics).last(checked.reviewed).data() &&
      query.file.review->text != query.file.test.text)
    std::erase_if(fixes, [&](const Fix &fix) {
      return !Trial(checked.analysis, fix.edits, query.stop).objections().empty();
    });
  // A mismatch that is no error is one that the test expects.
  bool isFailure = diagnostic.severity == Severity::Error && isMismatch(diagnostic) &&
                   std::ranges::none_of(query.file.joined.outputs, &CallOutput::provisional);
  auto search = [&] { return quickFixes(checked.analysis, diagnostic, query.stop); };
  if (isFailure && !query.isGlance() && !query.resolving)
    std::ranges::move(search(), std::back_inserter(fixes));
  for (const Fix &fix : fixes) {
    std::string title =
        isFailure ? honestTitle(fix.title, ClassifiedEdits(checked.analysis, fix.edits).changes)
                  : displayable(fix.title);
    actions.push_back({{"title", title}, {"edit", query.places.workspaceEdit(fix.edits)}});
  }
  auto likeliest = [&] {
    std::vector<Fix> found = search();
    return found.empty() ? std::vector<TextEdit>() : found.front().edits;
  };
  if (auto action =
          isFirst && isFailure && query.isGlance()
              ? repairAction(query, checked, "Update this check from the output", likeliest)
              : std::nullopt)
    actions.push_back(std::move(*action));
  if (isFirst)
    for (Json &action : widerActions(query, checked, diagnostic.range.start.line, fixes))
      actions.push_back(std::move(action));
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
