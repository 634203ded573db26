// What all open tests share.
#pragma once

#include "server/lsp/client/client.h"
#include "server/run/runner/runner.h"
#include "server/run/runner/work_queue.h"
#include "server/run/system/log.h"

namespace filecheck::lsp {

struct Services {
  /// Tells the user, once, of a fault that no diagnostic or answer can carry. Thread-safe.
  void complain(const std::string &message) {
    writeLog(LogLevel::Error, message);
    loop.post(
        [this, message] { client.showOnce(MessageType::Error, "filecheck-lsp: " + message); });
  }

  /// Lets the matches and requests of a document go first, and start though every core is busy.
  void attendTo(const std::string &uri) {
    matching.focus(uri);
    requests.focus(uri);
  }

  EventLoop &loop;
  Client &client;
  const size_t cores = std::max(1U, std::thread::hardware_concurrency());
  Runner runner{};
  /// Separate queues, so that long work of one kind cannot hold up another. Runs are filed by path,
  /// and the others by URI.
  WorkQueue runs{cores, 2, std::bind_front(&Services::complain, this)};
  WorkQueue matching{cores + 2, 16, std::bind_front(&Services::complain, this)};
  WorkQueue requests{6, 16, std::bind_front(&Services::complain, this)};
};

} // namespace filecheck::lsp
