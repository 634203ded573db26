#include "server/lsp/handlers/features.h"

#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/encoding/uri.h"
#include "server/run/system/log.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

/// Up to here an action takes milliseconds, and it is better to offer only those that work.
constexpr uint32_t maxLinesToEditAtOnce = 300;

bool resolvesEdits(const Abilities &client) {
  const Json &properties = client.at("textDocument/codeAction/resolveSupport/properties");
  return client.has("textDocument/codeAction/dataSupport") &&
         client.has("textDocument/codeAction/codeActionLiteralSupport") &&
         std::count(properties.begin(), properties.end(), "edit") > 0;
}

/// Takes from the main thread what a worker needs to make a query.
auto queryMaker(Workspace &workspace, const Json &params, const Reply &reply) {
  OpenTexts open;
  for (const auto &[uri, test] : workspace.tests())
    open[test->test().path] = {uri, test->version(), test->test().text};
  auto tell = [&services = workspace.services](const std::string &message) {
    services.loop.post([&services, message] { services.client.show(MessageType::Info, message); });
  };
  return [params, open = std::move(open), tell, stop = reply.stopToken(),
          client = workspace.services.client.abilities](const Snapshot &file) {
    return Query{params, file, client, stop, Places(file, client, open), tell};
  };
}

template <typename Handler> RequestHandler aboutTest(const Handler &handler) {
  return [handler](Workspace &workspace, const Json &params, const Reply &reply) {
    if (OpenTest *test = testOf(workspace, params))
      test->whenLoaded(reply,
                       [=, &workspace] { answer(workspace, *test, params, reply, handler); });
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

bool Query::isAutomatic() const {
  constexpr int automatic = 2;
  return member(params, "context/triggerKind") == automatic;
}

bool Query::isLarge() const { return file.text().lineCount() > maxLinesToEditAtOnce; }
bool Query::defersEdits() const { return isLarge() && resolvesEdits(client); }

std::optional<Json> costlyAction(Query &query, std::string_view title,
                                 const std::function<std::vector<TextEdit>()> &edits) {
  Json action = {{"title", displayable(title)}};
  if (query.defersEdits() &&
      !(query.resolving && query.resolving->at("title") == action["title"])) {
    action["data"] = {{"textDocument", {{"uri", query.file.uri}, {"version", query.file.version}}},
                      {"range", query.params.at("range")}};
    for (const char *key : {"only", "triggerKind"})
      action["data"]["context"][key] = member(member(query.params, "context"), key);
    return action;
  }
  std::vector<TextEdit> found = edits();
  if (found.empty())
    return std::nullopt;
  action["edit"] = query.places.workspaceEdit(found);
  return action;
}

void answer(Workspace &workspace, OpenTest &test, const Json &params, const Reply &reply,
            DocumentHandler handler) {
  workspace.services.requests.post(test.uri(),
                                   [reply, handler = std::move(handler), file = test.snapshot(),
                                    makeQuery = queryMaker(workspace, params, reply)] {
                                     reply.attempt([&] {
                                       Query query = makeQuery(*file);
                                       reply(handler(query));
                                     });
                                   });
}

void answer(Workspace &workspace, OpenTest &test, const Json &params, const Reply &reply,
            CheckedHandler handler) {
  test.readChecked(reply, [reply, handler = std::move(handler),
                           makeQuery = queryMaker(workspace, params, reply)](
                              const Snapshot &file, const Checked &checked) {
    Query query = makeQuery(file);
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
  if (resolvesEdits(client))
    provider["resolveProvider"] = true;
  onRequest("codeAction/resolve", std::bind_front(&Features::resolveAction, this));
}

void Features::request(Workspace &workspace, const std::string &method, const Json &params,
                       const Reply &reply) const {
  auto handler = requests_.find(method);
  if (handler == requests_.end())
    throw RpcError(ErrorCode::MethodNotFound, fmt::format("there is no method {}", method));
  // A client can then count on having heard of all that its earlier messages set going.
  for (const auto &[uri, test] : workspace.tests())
    logFailure([&open = *test] { open.catchUp(); });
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
  test->whenLoaded(reply, [=, &workspace] { handler->second(workspace, *test, argument, reply); });
}

Json Features::codeActions(Query &query, const Checked &checked) const {
  bool takesLiterals = client.has("textDocument/codeAction/codeActionLiteralSupport");
  Json actions;
  for (const auto &[kind, source] : codeActionSources_) {
    if (!isWanted(kind, member(query.params, "context/only")) ||
        (query.resolving && query.resolving->value("kind", "") != kind))
      continue;
    for (Json &action : source(query, checked)) {
      if (!kind.empty())
        action["kind"] = kind;
      if (!client.has("textDocument/codeAction/isPreferredSupport"))
        action.erase("isPreferred");
      if (takesLiterals)
        actions.push_back(std::move(action));
      else if (!action.contains("edit"))
        actions.push_back(std::move(action["command"]));
    }
  }
  return actions;
}

// The action's `data` is the request that gave it, so nothing is remembered between the two.
void Features::resolveAction(Workspace &workspace, const Json &action, const Reply &reply) const {
  const Json &request = member(action, "data");
  if (request.is_null())
    return reply(action);
  OpenTest *test = testOf(workspace, request);
  if (!test || member(request, "textDocument/version") != test->version())
    throw RpcError(ErrorCode::ContentModified, "The test has changed since this was offered.");
  answer(workspace, *test, request, reply, [this, action](Query &query, const Checked &checked) {
    query.resolving = &action;
    for (Json &found : codeActions(query, checked))
      if (found["title"] == action.at("title") && found.contains("edit"))
        return std::move(found);
    throw RpcError(ErrorCode::RequestFailed,
                   "No such edit was found that passes in every FileCheck call.");
  });
}

} // namespace filecheck::lsp
