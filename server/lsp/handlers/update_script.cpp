// `filecheck.regenerate`: runs a generated test's update script on the editor's text.
#include "server/run/runner/update_script.h"
#include "core/edit/check_diff.h"
#include "core/model/wording.h"
#include "core/script/paths.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/repair_actions.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

constexpr const char *commandName = "filecheck.regenerate";

/// Runs on a worker, and hands the edit to the main thread.
void regenerate(Services &services, const Snapshot &file, const Analysis &analysis,
                const Abilities &client, const Reply &reply) {
  std::string script = findUpdateScript(file.test);
  if (script.empty())
    throw RpcError(ErrorCode::RequestFailed,
                   "No trusted folder above this test has the update script that its note names.");
  std::string name(baseName(script));
  std::string text;
  try {
    text = services.runner.regenerate(file.test, script, reply.stopToken());
  } catch (const std::runtime_error &error) {
    throw RpcError(ErrorCode::RequestFailed, error.what());
  }
  ClassifiedEdits edits(analysis, editsBetween(file.text(), Text(std::move(text))));
  std::vector<std::string> lost = functionsLosingChecks(analysis, edits.after);
  Places places(file, client);
  Json request;
  if (!edits.changes.empty())
    request = {{"label", honestTitle(name, edits.changes)},
               {"edit", previewedEdit(places, file, client, edits)}};

  services.loop.post([&services, name, lost, request, reply] {
    if (request.is_null())
      services.client.show(MessageType::Info, fmt::format("{} changes nothing.", name));
    else
      services.client.connection.request("workspace/applyEdit", request);
    if (!lost.empty())
      services.client.show(MessageType::Warning,
                           fmt::format("{} drops the checks of {}.", name, listValues(lost)));
    reply(nullptr);
  });
}

void regenerateCommand(Workspace &workspace, OpenTest &test, const Json &, const Reply &reply) {
  Services &services = workspace.services;
  test.readChecked(reply, [&services, reply, client = services.client.abilities](
                              const Snapshot &file, const Checked &checked) {
    services.runs.post(
        file.test.path, [&services, file, analysis = checked.analysis, client, reply] {
          reply.attempt([&] { regenerate(services, file, analysis, client, reply); });
        });
  });
}

} // namespace

std::optional<Json> updateScriptAction(const Query &query) {
  std::string script =
      query.client.has("workspace/applyEdit") ? findUpdateScript(query.file.test) : "";
  if (script.empty() || query.file.blocker != Blocker::None)
    return std::nullopt;
  Json run =
      command(query, fmt::format("Run {} (may change what the test claims)", baseName(script)),
              commandName);
  return Json{{"title", run["title"]}, {"command", run}};
}

void addUpdateScript(Features &features) { features.onCommand(commandName, regenerateCommand); }

} // namespace filecheck::lsp
