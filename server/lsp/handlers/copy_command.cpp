// From a RUN line to the clipboard.
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/calls.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

constexpr const char *copyCommandName = "filecheck.copyCommand";

std::optional<uint32_t> commandNumberAt(const Test &test, uint32_t line) {
  std::vector<const Step *> commands = test.script->commands();
  for (uint32_t number = 0; number < commands.size(); ++number)
    if (holdsLine(commands[number]->range, line) && test.runnable() &&
        test.runFiles.front().script == test.script)
      return number;
  return std::nullopt;
}

void handOver(Client &client, const std::string &text) {
  if (client.abilities.has("experimental/filecheck/clipboard"))
    client.connection.notify("filecheck/copy", {{"text", text}});
  else
    client.show(MessageType::Info, text);
}

void copyRunLine(Workspace &workspace, OpenTest &open, const Json &argument, const Reply &reply) {
  const Test &test = open.test();
  std::string form = argument.value("form", "shell");
  if (form != "shell" && form != "debugger")
    throw RpcError(ErrorCode::InvalidParams, "`form` is \"shell\" or \"debugger\"");
  auto number = commandNumberAt(test, positionFrom(argument.at("position"), *test.text).line);
  if (!number)
    throw RpcError(ErrorCode::RequestFailed, "Put the cursor on a RUN line of a saved test.");
  Services &services = workspace.services;
  services.requests.post(open.uri(), [test, number = *number, form, &services, reply] {
    try {
      CopiedCommand copied = services.runner.copyCommand(test, number, reply.stopToken());
      services.loop.post(
          [&services, reply, text = form == "shell" ? copied.forShell : copied.forDebugger] {
            if (!reply.stopToken().stop_requested())
              handOver(services.client, text);
            reply(text);
          });
    } catch (const std::runtime_error &error) {
      reply.fail(ErrorCode::RequestFailed, displayable(error.what()));
    }
  });
}

Json copyActions(Query &query, const Checked &) {
  Position position = query.range().start;
  Json actions = Json::array();
  if (!commandNumberAt(query.file.test, position.line))
    return actions;
  for (const char *form : {"shell", "debugger"}) {
    std::string title = fmt::format("Copy this command for a {}", form);
    Json argument = {{"position", toJson(position, query.file.text())}, {"form", form}};
    actions.push_back(
        {{"title", title}, {"command", command(query, title, copyCommandName, argument)}});
  }
  return actions;
}

} // namespace

void addCopyCommand(Features &features) {
  features.onCommand(copyCommandName, copyRunLine);
  features.onCodeAction("", copyActions);
}

} // namespace filecheck::lsp
