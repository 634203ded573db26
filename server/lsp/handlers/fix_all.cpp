// `source.fixAll.filecheck`: the repair of every failing check in a test.
#include "core/features/repair/generated.h"
#include "core/features/repair/repair.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/obstacles.h"
#include "server/lsp/handlers/repair_actions.h"
#include "server/run/result/repairable.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

constexpr const char *repairKind = "source.fixAll.filecheck";

/// Repair changes what checks claim, so the user must have asked for it, or be looking at a menu.
/// Editors apply `source.fixAll` unseen on every save, and some do not call that automatic.
bool isAskedFor(const Query &query) {
  constexpr int invoked = 1;
  const Json &only = member(query.params, "context/only");
  auto names = [&](const char *kind) { return std::count(only.begin(), only.end(), kind) > 0; };
  bool isSourceMenu =
      member(query.params, "context/triggerKind") == invoked && !names("source.fixAll");
  return !query.isAutomatic() && (!only.is_array() || names(repairKind) || isSourceMenu);
}

/// What a save may do unseen. It is not offered on trust, since most saves have nothing to rename.
Json renamingActions(Query &query, const Checked &checked, std::vector<bool> calls) {
  std::vector<TextEdit> edits =
      repair(checked.analysis,
             {.calls = std::move(calls), .stop = query.stop, .only = CauseFilter{{"renamed"}}});
  if (edits.empty())
    return Json::array();
  return Json::array({{{"title", "Follow the output's new names and numbers"},
                       {"edit", query.places.workspaceEdit(edits)}}});
}

Json fixAllActions(Query &query, const Checked &checked) {
  bool isLightBulb = query.isAutomatic() && !member(query.params, "context/only").is_array();
  if (isLightBulb)
    return Json::array();
  if (std::optional<Json> action = updateScriptAction(query))
    return isAskedFor(query) ? Json::array({*action}) : Json::array();
  std::optional<std::vector<bool>> calls = repairableCalls(query.file.joined, checked.report);
  if (!calls)
    return Json::array();
  if (!isAskedFor(query))
    return renamingActions(query, checked, std::move(*calls));

  std::string title = "Update all failing checks from the output";
  if (std::optional<std::string_view> script = updateScriptOf(query.file.text()))
    title += fmt::format(", in place of {}", *script);
  std::optional<Json> action = repairAction(query, checked, title, [&] {
    return repair(checked.analysis, {.calls = *calls, .stop = query.stop});
  });
  return action ? Json::array({*action}) : Json::array();
}

/// A user who asks for the repair by name, and gets none, is told why.
Json repairOrItsObstacle(Query &query, const Checked &checked) {
  Json actions = fixAllActions(query, checked);
  if (!actions.empty() || !asksOnlyFor(query, repairKind))
    return actions;
  return refusal(query, "Update all failing checks from the output",
                 whyNoRepair(query.file, checked));
}

} // namespace

void addFixAll(Features &features) { features.onCodeAction(repairKind, repairOrItsObstacle); }

} // namespace filecheck::lsp
