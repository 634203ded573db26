// Running, trusting and examining a test at the user's word.
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/calls.h"
#include "server/run/runner/doctor.h"

namespace filecheck::lsp {
namespace {

void runCommand(Workspace &workspace, OpenTest &test, const Json &, const Reply &reply) {
  if (test.test().path.empty())
    throw RpcError(ErrorCode::RequestFailed, "Save this test to a file before running it.");
  if (!test.test().runnable())
    throw RpcError(ErrorCode::RequestFailed, "This file has no RUN line, and no test checks it.");
  workspace.approveRunFiles(test.test(), false);
  test.run();
  if (std::optional<std::string> path = untrustedPart(test.test()))
    workspace.askForTrust(*path);
  reply(nullptr);
}

void trustCommand(Workspace &workspace, OpenTest &open, const Json &, const Reply &reply) {
  const Test &test = open.test();
  if (test.path.empty())
    throw RpcError(ErrorCode::RequestFailed, "This document is not in any folder.");
  if (std::optional<std::string> path = untrustedPart(test))
    workspace.askForTrust(*path);
  else
    workspace.services.client.show(MessageType::Info, "This test's folder is already trusted.");
  reply(nullptr);
}

void doctorCommand(Workspace &workspace, OpenTest &open, const Json &, const Reply &reply) {
  workspace.services.requests.post(
      open.uri(), [test = open.test(), &runner = workspace.services.runner, reply] {
        reply.attempt([&] { reply(doctorReport(test, runner, reply.stopToken())); });
      });
}

/// The note of a held script has a quick fix, but the cursor is on the line that was edited. In an
/// editor that does not tell how a file was saved, this is the only way to run that line.
Json runEditedActions(Query &query, const Checked &checked) {
  Range range = query.range();
  auto touches = [&](uint32_t line) { return holdsLine(range, line); };
  auto isTouchedNote = [&](const Diagnostic &diagnostic) {
    return diagnostic.code == nameOf(Blocker::ScriptEdited) && touches(diagnostic.range.start.line);
  };
  if (query.file.blocker != Blocker::ScriptEdited ||
      std::ranges::any_of(checked.report.diagnostics, isTouchedNote) ||
      std::ranges::none_of(query.file.test.script->lines,
                           [&](const ScriptLine &line) { return touches(line.start.line); }))
    return nullptr;
  std::string title = "Run the edited RUN lines";
  return Json::array({{{"title", title}, {"command", command(query, title, "filecheck.run")}}});
}

void cancelProgress(Workspace &workspace, const Json &params) {
  for (const auto &[uri, test] : workspace.tests())
    test->cancelRun(params.at("token"));
}

} // namespace

void addRunCommands(Features &features) {
  features.onCommand("filecheck.run", runCommand);
  features.onCommand("filecheck.trust", trustCommand);
  features.onCommand("filecheck.doctor", doctorCommand);
  features.onCodeAction("quickfix", runEditedActions);
  features.onNotification("window/workDoneProgress/cancel", cancelProgress);
}

} // namespace filecheck::lsp
