#include "server/lsp/rpc/connection.h"

#include "server/lsp/encoding/unicode.h"
#include "server/run/system/log.h"

#include <nlohmann/json.hpp>

#include <atomic>

namespace filecheck::lsp {
namespace {

Json errorResponse(const Json &id, ErrorCode code, const std::string &message) {
  return {{"id", id}, {"error", {{"code", code}, {"message", displayable(message)}}}};
}

bool isId(const Json &id) { return id.is_string() || id.is_number(); }

} // namespace

struct Reply::State {
  State(EventLoop &loop, Json id) : loop(loop), id(std::move(id)) {}
  ~State() {
    if (!answered)
      answer(errorResponse(id, ErrorCode::InternalError, "the request was dropped"));
  }

  void answer(Json response) {
    if (!answered.exchange(true))
      loop.write(serializeMessage(std::move(response)));
  }

  EventLoop &loop;
  const Json id;
  std::atomic<bool> answered = false;
  std::stop_source stop;
};

void Reply::operator()(Json result) const {
  state_->answer({{"id", state_->id}, {"result", std::move(result)}});
}

void Reply::fail(ErrorCode code, const std::string &message) const {
  state_->answer(errorResponse(state_->id, code, message));
}

void Reply::attempt(const Task &work) const {
  try {
    if (!state_->stop.stop_requested())
      work();
  } catch (const RpcError &error) {
    fail(error.code, error.what());
  } catch (const Json::exception &error) {
    fail(ErrorCode::InvalidParams, error.what());
  } catch (const std::exception &error) {
    logLine(LogLevel::Error, "internal error: {}", error.what());
    fail(ErrorCode::InternalError, error.what());
  }
}

std::stop_token Reply::stopToken() const { return state_->stop.get_token(); }

void Connection::receive(std::string_view bytes) {
  while (!closed_) {
    std::optional<Frame> frame = frames_.read(bytes);
    if (!frame)
      return;
    try {
      if (!frame->error.empty())
        throw RpcError(ErrorCode::ParseError, frame->error);
      dispatch(parseMessage(std::move(frame->body)));
    } catch (const RpcError &error) {
      logLine(LogLevel::Error, "refused a message: {}", error.what());
      loop_.write(serializeMessage(errorResponse(nullptr, error.code, error.what())));
    }
  }
}

void Connection::dispatch(const Json &message) {
  const Json &id = member(message, "id");
  const Json &method = member(message, "method");
  const Json &params = member(message, "params");
  if (method.is_null() && (message.contains("result") || message.contains("error")))
    return dispatchResponse(message);

  if (!method.is_string() || member(message, "jsonrpc") != "2.0" ||
      (message.contains("id") && !isId(id)))
    return loop_.write(serializeMessage(errorResponse(
        isId(id) ? id : Json(), ErrorCode::InvalidRequest, "this is not a JSON-RPC 2.0 request")));

  const auto &name = method.get_ref<const std::string &>();
  if (isId(id))
    return dispatchRequest(id, name, params);
  try {
    if (name != "$/cancelRequest")
      receiver_.onNotification(name, params);
    else if (auto request = incoming_.find(params.at("id").dump()); request != incoming_.end())
      cancel(request->second);
  } catch (const std::exception &error) {
    logLine(LogLevel::Error, "ignored {}: {}", name, error.what());
  }
}

void Connection::dispatchRequest(const Json &id, const std::string &method, const Json &params) {
  std::erase_if(incoming_, [](const auto &request) { return request.second.expired(); });
  Reply reply(std::make_shared<Reply::State>(loop_, id));
  incoming_.emplace(id.dump(), reply.state_);
  reply.attempt([&] { receiver_.onRequest(method, params, reply); });
}

void Connection::dispatchResponse(const Json &message) {
  const Json &id = member(message, "id");
  if (!id.is_number_integer())
    return;
  if (auto request = outgoing_.extract(id.get<int64_t>()))
    logFailure([&] { request.mapped()(member(message, "result"), !message.contains("result")); });
}

void Connection::cancel(const std::weak_ptr<Reply::State> &request) {
  if (std::shared_ptr<Reply::State> state = request.lock()) {
    Reply(state).fail(ErrorCode::RequestCancelled, "the request was cancelled");
    state->stop.request_stop();
  }
}

void Connection::notify(std::string_view method, Json params) {
  loop_.write(serializeMessage({{"method", method}, {"params", std::move(params)}}));
}

void Connection::request(std::string_view method, Json params, OnResult onResult) {
  Json message = {{"id", ++lastId_}, {"method", method}};
  if (!params.is_null())
    message["params"] = std::move(params);
  if (onResult)
    outgoing_[lastId_] = std::move(onResult);
  loop_.write(serializeMessage(std::move(message)));
}

void Connection::close() {
  closed_ = true;
  for (const auto &[id, request] : incoming_)
    cancel(request);
}

} // namespace filecheck::lsp
