// Running, trusting and examining a test at the user's word.
#include "server/lsp/handlers/all.h"
#include "server/run/trust.h"

namespace filecheck {
namespace {

void runCommand(Workspace &workspace, OpenTest &test, const Json &, const Reply &reply) {
  if (test.test().path.empty())
    throw RpcError(ErrorCode::RequestFailed, "Save this test to a file before running it.");
  if (!test.test().runnable())
    throw RpcError(ErrorCode::RequestFailed, "This file has no RUN line, and no test checks it.");
  test.run();
  if (test.snapshot()->block == Block::Untrusted)
    workspace.askForTrust(test.test().path);
  reply(nullptr);
}

void trustCommand(Workspace &workspace, OpenTest &open, const Json &, const Reply &reply) {
  const Test &test = open.test();
  if (test.path.empty())
    throw RpcError(ErrorCode::RequestFailed, "This document is not in any folder.");
  if (isTrusted(test.path, *test.settings))
    workspace.services.client.show(MessageType::Info, "This test's folder is already trusted.");
  else
    workspace.askForTrust(test.path);
  reply(nullptr);
}

void cancelProgress(Workspace &workspace, const Json &params) {
  for (const auto &[uri, test] : workspace.tests())
    test->cancelRun(params.at("token"));
}

} // namespace

void addRunCommands(Features &features) {
  features.onCommand("filecheck.run", runCommand);
  features.onCommand("filecheck.trust", trustCommand);
  features.onNotification("window/workDoneProgress/cancel", cancelProgress);
}

} // namespace filecheck
