// JSON-RPC in both directions, with cancellation.
#pragma once

#include "server/lsp/rpc/event_loop.h"
#include "server/lsp/rpc/framing.h"
#include "server/lsp/rpc/message.h"

#include <map>
#include <stop_token>

namespace filecheck::lsp {

/// The duty to answer one request. Copies share it, on any thread: the first answer counts, and
/// dropping the last copy without one answers with an error.
class Reply {
public:
  void operator()(Json result) const;
  void fail(ErrorCode code, const std::string &message) const;
  /// Runs `work` unless the request was cancelled, and answers with whatever it throws.
  void attempt(const Task &work) const;
  std::stop_token stopToken() const;

private:
  friend class Connection;
  struct State;
  explicit Reply(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// Used on the main thread only.
class Connection {
public:
  struct Receiver {
    std::function<void(const std::string &method, const Json &params, const Reply &)> onRequest;
    std::function<void(const std::string &method, const Json &params)> onNotification;
  };
  /// The result is null when the client failed.
  using OnResult = std::function<void(const Json &result, bool failed)>;

  Connection(EventLoop &loop, Receiver receiver) : loop_(loop), receiver_(std::move(receiver)) {}

  void receive(std::string_view bytes);
  void notify(std::string_view method, Json params);
  void request(std::string_view method, Json params, OnResult onResult = {});
  /// Cancels the requests that are still unanswered, and reads no more.
  void close();

private:
  void dispatch(const Json &message);
  void dispatchRequest(const Json &id, const std::string &method, const Json &params);
  void dispatchResponse(const Json &message);
  static void cancel(const std::weak_ptr<Reply::State> &request);

  EventLoop &loop_;
  Receiver receiver_;
  FrameReader frames_;
  std::multimap<std::string, std::weak_ptr<Reply::State>> incoming_; ///< By the id as JSON.
  std::map<int64_t, OnResult> outgoing_;
  int64_t lastId_ = 0;
  bool closed_ = false;
};

} // namespace filecheck::lsp
