// Changes to the client's settings and folders.
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

void followSettings(Workspace &workspace, const Json &) {
  Client &client = workspace.services.client;
  if (client.abilities.has("workspace/didChangeConfiguration/dynamicRegistration")) {
    Json registration = {{"id", "filecheck-settings"},
                         {"method", "workspace/didChangeConfiguration"},
                         {"registerOptions", {{"section", "filecheck"}}}};
    client.connection.request("client/registerCapability",
                              {{"registrations", Json::array({registration})}});
  }
  workspace.settings.fetch();
}

void didChangeConfiguration(Workspace &workspace, const Json &params) {
  workspace.settings.didChangeConfiguration(params);
}

void didChangeFolders(Workspace &workspace, const Json &params) {
  workspace.settings.didChangeFolders(params);
}

// No watcher is registered, but a client that has its own saves the wait for the next poll.
void didChangeFiles(Workspace &workspace, const Json &) { workspace.pollAll(); }

} // namespace

void addConfiguration(Features &features) {
  features.capabilities["workspace"]["workspaceFolders"] = {{"supported", true},
                                                            {"changeNotifications", true}};
  features.onNotification("initialized", followSettings);
  features.onNotification("workspace/didChangeConfiguration", didChangeConfiguration);
  features.onNotification("workspace/didChangeWorkspaceFolders", didChangeFolders);
  features.onNotification("workspace/didChangeWatchedFiles", didChangeFiles);
}

} // namespace filecheck::lsp
