// Code actions that mend a diagnostic.
#include "server/lsp/convert/diagnostics.h"
#include "server/lsp/convert/unicode.h"
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

/// Trying a fix out costs a match, and a selection may cover thousands of failures.
constexpr size_t maxDiagnosticsToFix = 20;

Json fixesFor(Query &query, const Checked &, const Diagnostic &diagnostic) {
  Json actions = Json::array();
  auto offerCommand = [&](const char *title, const char *name) {
    actions.push_back({{"title", title}, {"command", command(query, title, name)}});
  };
  if (diagnostic.code == nameOf(Block::Untrusted))
    offerCommand("Trust this folder...", "filecheck.trust");
  if (diagnostic.code == nameOf(Block::ScriptEdited))
    offerCommand("Run the edited RUN lines", "filecheck.run");
  for (const Fix &fix : diagnostic.fixes)
    actions.push_back(
        {{"title", displayable(fix.title)}, {"edit", query.places.workspaceEdit(fix.edits)}});
  return actions;
}

// A diagnostic may underline one token, so its fixes are offered anywhere on its lines.
Json quickFixActions(Query &query, const Checked &checked) {
  Range range = query.range();
  Json actions = Json::array();
  size_t count = 0;
  for (const Diagnostic &diagnostic : checked.report.diagnostics) {
    if (diagnostic.range.end.line < range.start.line ||
        diagnostic.range.start.line > range.end.line)
      continue;
    if (++count > maxDiagnosticsToFix || query.stop.stop_requested())
      break;
    Json fixes = fixesFor(query, checked, diagnostic);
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
