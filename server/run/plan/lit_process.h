// A Python process that runs `python/lit_server.py`, and the sockets over which it is asked.
#pragma once

#include "server/run/plan/suite.h"
#include "server/run/system/scratch.h"

#include <nlohmann/json_fwd.hpp>
#include <stop_token>

namespace filecheck {

/// Serves one request, or the runs of one shell.
class LitConnection {
public:
  enum class End { Answered, Closed, TimedOut, Cancelled };

  explicit LitConnection(Channel channel) : channel_(std::move(channel)) {}

  /// `body` may hold any bytes.
  void send(nlohmann::json request, std::string_view body = {});
  /// Sends a request and waits. Throws if the machine refuses lit what it needs.
  End ask(nlohmann::json request, std::string_view body, nlohmann::json &answer, double seconds,
          const std::stop_token &stop);

private:
  Channel channel_;
};

/// Thread-safe. It answers requests in the order of their connections.
class LitProcess {
public:
  LitProcess(const LitProgram &lit, const std::string &searchPath);
  ~LitProcess();

  LitConnection connect();
  /// It cannot go on without its folder, which a cleaner of `/tmp` may remove.
  bool isAlive() const { return !process_->exitStatus() && isFolder(scratch_.path()); }
  /// Lets it collect its shells, whose connections must be closed, so that their CPU time is ours.
  void finish() const;
  void kill() const { process_->killGroup(); }
  /// The last line that it printed, which for a Python traceback says what went wrong.
  std::string lastWords() const;

private:
  Scratch scratch_;
  Channel control_ = Channel::socket();
  std::optional<Process> process_;
};

} // namespace filecheck
