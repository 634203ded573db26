#include "server/lsp/serve.h"

#include "server/lsp/handlers/all.h"
#include "server/run/system/log.h"

#include <cerrno>
#include <csignal>

namespace filecheck::lsp {
namespace {

bool isAlive(pid_t process) { return kill(process, 0) == 0 || errno == EPERM; }

/// The protocol's life cycle. Between `initialize` and `shutdown`, messages go to the features.
class Server {
public:
  int run() {
    loop_.run([this](std::string_view bytes) { connection_.receive(bytes); }, [this] { exit(); });
    return phase_ == Phase::ShutDown ? 0 : 1;
  }

private:
  enum class Phase { Starting, Serving, ShutDown };

  void onRequest(const std::string &method, const Json &params, const Reply &reply) {
    if (phase_ == Phase::ShutDown)
      throw RpcError(ErrorCode::InvalidRequest, "the server has been shut down");
    if (method == "initialize")
      return reply(initialize(params));
    if (phase_ == Phase::Starting)
      throw RpcError(ErrorCode::ServerNotInitialized, "the first request must be initialize");
    if (method != "shutdown")
      return features_.request(*workspace_, method, params, reply);
    phase_ = Phase::ShutDown;
    workspace_->closeAll();
    reply(nullptr);
  }

  void onNotification(const std::string &method, const Json &params) {
    if (method == "exit")
      exit();
    else if (method == "$/setTrace")
      setTrace(member(params, "value"));
    else if (phase_ == Phase::Serving)
      features_.notify(*workspace_, method, params);
  }

  Json initialize(const Json &params) {
    if (phase_ != Phase::Starting)
      throw RpcError(ErrorCode::InvalidRequest, "the server is already initialized");
    if (!params.is_object())
      throw RpcError(ErrorCode::InvalidParams, "initialize takes an object");
    client_.abilities = Abilities(member(params, "capabilities"));
    workspace_.emplace(services_, params);
    addAllFeatures(features_);
    phase_ = Phase::Serving;
    setTrace(member(params, "trace"));

    // An editor in another container has an id that means nothing here.
    const Json &editor = member(params, "processId");
    if (editor.is_number_integer() && editor > 0 && editor <= INT32_MAX && isAlive(editor))
      watchEditor(editor);
    features_.capabilities["positionEncoding"] = "utf-16";
    return {{"capabilities", features_.capabilities},
            {"serverInfo", {{"name", "filecheck-lsp"}, {"version", FILECHECK_VERSION}}}};
  }

  void setTrace(const Json &value) {
    if (value != "messages" && value != "verbose")
      return setLogListener({});
    setLogListener([this](const std::string &line) {
      loop_.post([this, line] { connection_.notify("$/logTrace", {{"message", line}}); });
    });
  }

  // Input does not end with the editor if one of its other children has inherited the pipe.
  void watchEditor(pid_t editor) {
    if (!isAlive(editor))
      return exit();
    loop_.after(std::chrono::seconds(1), [this, editor] { watchEditor(editor); });
  }

  void exit() {
    if (workspace_)
      workspace_->closeAll();
    setLogListener({});
    connection_.close();
    loop_.stop();
  }

  // The order matters: tests stop their work, then threads are joined, and then what they use goes.
  EventLoop loop_;
  Connection connection_{
      loop_,
      {std::bind_front(&Server::onRequest, this), std::bind_front(&Server::onNotification, this)}};
  Client client_{connection_};
  Features features_{client_.abilities};
  Services services_{loop_, client_};
  std::optional<Workspace> workspace_;
  Phase phase_ = Phase::Starting;
};

} // namespace
} // namespace filecheck::lsp

int filecheck::serve() { return lsp::Server().run(); }
