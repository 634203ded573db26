#include "server/lsp/handlers/features.h"

#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/encoding/uri.h"
#include "server/lsp/rpc/log.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

template <typename Handler> RequestHandler aboutTest(const Handler &handler) {
  return [handler](Workspace &workspace, const Json &params, const Reply &reply) {
    if (OpenTest *test = testOf(workspace, params))
      answer(workspace, *test, params, reply, handler);
    else
      reply(nullptr);
  };
}

} // namespace

bool isWanted(const std::string &kind, const Json &only) {
  return !only.is_array() || std::ranges::any_of(only, [&](const Json &wanted) {
    auto prefix = wanted.get<std::string>();
    return prefix.empty() || (kind + '.').starts_with(prefix + '.');
  });
}

Position Query::position() const { return positionFrom(params.at("position"), file.text()); }
Range Query::range() const { return rangeFrom(params.at("range"), file.text()); }

void answer(Workspace &workspace, OpenTest &test, const Json &params, const Reply &reply,
            DocumentHandler handler) {
  workspace.services.requests.post([params, reply, handler = std::move(handler),
                                    file = test.snapshot(),
                                    client = workspace.services.client.abilities] {
    reply.attempt([&] {
      Query query{params, *file, client, reply.stopToken()};
      reply(handler(query));
    });
  });
}

void answer(Workspace &workspace, OpenTest &test, const Json &params, const Reply &reply,
            CheckedHandler handler) {
  test.readChecked(reply, [params, reply, handler = std::move(handler),
                           client = workspace.services.client.abilities](const Snapshot &file,
                                                                         const Checked &checked) {
    Query query{params, file, client, reply.stopToken()};
    reply(handler(query, checked));
  });
}

OpenTest *testOf(Workspace &workspace, const Json &params) {
  return workspace.find(params.at("textDocument").at("uri"));
}

Json command(const Query &query, std::string_view title, std::string_view name, Json argument) {
  argument["uri"] = query.file.uri;
  return {{"title", displayable(title)},
          {"command", name},
          {"arguments", Json::array({std::move(argument)})}};
}

void Features::onDocument(const std::string &method, const DocumentHandler &handler) {
  onRequest(method, aboutTest(handler));
}

void Features::onChecked(const std::string &method, const CheckedHandler &handler) {
  onRequest(method, aboutTest(handler));
}

void Features::onOutput(const std::string &method, OutputHandler handler) {
  outputRequests_[method] = std::move(handler);
}

void Features::onRequest(const std::string &method, RequestHandler handler) {
  requests_[method] = std::move(handler);
}

void Features::onNotification(const std::string &method, NotificationHandler handler) {
  notifications_.emplace(method, std::move(handler));
}

void Features::onCommand(const std::string &name, CommandHandler handler) {
  commands_[name] = std::move(handler);
  capabilities["executeCommandProvider"]["commands"].push_back(name);
  onRequest("workspace/executeCommand", std::bind_front(&Features::executeCommand, this));
}

void Features::onCodeAction(const std::string &kind, CheckedHandler source) {
  codeActionSources_.emplace_back(kind, std::move(source));
  Json &provider = capabilities["codeActionProvider"];
  if (!client.has("textDocument/codeAction/codeActionLiteralSupport"))
    provider = true;
  else if (Json &kinds = provider["codeActionKinds"]; !std::count(kinds.begin(), kinds.end(), kind))
    kinds.push_back(kind);
  onChecked("textDocument/codeAction", std::bind_front(&Features::codeActions, this));
}

void Features::request(Workspace &workspace, const std::string &method, const Json &params,
                       const Reply &reply) const {
  auto handler = requests_.find(method);
  if (handler == requests_.end())
    throw RpcError(ErrorCode::MethodNotFound, fmt::format("there is no method {}", method));
  // A client can then count on having heard of all that its earlier messages set going.
  for (const auto &[uri, test] : workspace.tests())
    logFailure([&open = *test] { open.snapshot(); });
  if (!answerInOutput(workspace, method, params, reply))
    handler->second(workspace, params, reply);
}

void Features::notify(Workspace &workspace, const std::string &method, const Json &params) const {
  for (auto [handler, end] = notifications_.equal_range(method); handler != end; ++handler)
    handler->second(workspace, params);
}

bool Features::answerInOutput(Workspace &workspace, const std::string &method, const Json &params,
                              const Reply &reply) const {
  auto handler = outputRequests_.find(method);
  if (handler == outputRequests_.end())
    return false;
  std::string path = pathOfUri(params.at("textDocument").at("uri").get<std::string>()).value_or("");
  for (const auto &[uri, test] : workspace.tests()) {
    std::optional<size_t> call = test->outputFiles().callAt(path);
    if (!call)
      continue;
    auto inOutput = [call = *call, &inner = handler->second](Query &query, const Checked &checked) {
      const Output *output = query.file.output(call);
      if (!output)
        return Json();
      const Json &start = member(query.params, "range/start");
      return inner(
          query, checked, call,
          positionFrom(start.is_null() ? query.params.at("position") : start, output->original()));
    };
    answer(workspace, *test, params, reply, inOutput);
    return true;
  }
  return false;
}

void Features::executeCommand(Workspace &workspace, const Json &params, const Reply &reply) const {
  std::string name = params.at("command");
  auto handler = commands_.find(name);
  if (handler == commands_.end())
    throw RpcError(ErrorCode::InvalidParams, fmt::format("there is no command {}", name));
  const Json &argument = params.at("arguments").at(0);
  OpenTest *test = workspace.find(argument.at("uri"));
  if (!test)
    throw RpcError(ErrorCode::InvalidParams,
                   fmt::format("{} needs the URI of an open document", name));
  handler->second(workspace, *test, argument, reply);
}

Json Features::codeActions(Query &query, const Checked &checked) const {
  bool takesLiterals = client.has("textDocument/codeAction/codeActionLiteralSupport");
  Json actions;
  for (const auto &[kind, source] : codeActionSources_) {
    if (!isWanted(kind, member(query.params, "context/only")))
      continue;
    for (Json &action : source(query, checked)) {
      if (!kind.empty())
        action["kind"] = kind;
      if (takesLiterals)
        actions.push_back(std::move(action));
      else if (!action.contains("edit"))
        actions.push_back(std::move(action["command"]));
    }
  }
  return actions;
}

} // namespace filecheck::lsp
