// What all open tests share.
#pragma once

#include "server/lsp/client/client.h"
#include "server/run/runner/runner.h"

#include <future>
#include <list>
#include <thread>

namespace filecheck::lsp {

/// A run spends its time waiting for tools, which the runner rations, so each gets its own thread.
class RunThreads {
public:
  void start(Task task) {
    std::erase_if(threads_, [](const std::future<void> &thread) {
      return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    threads_.push_back(std::async(
        std::launch::async, [task = std::move(task)]() mutable { std::exchange(task, {})(); }));
  }

private:
  std::list<std::future<void>> threads_; ///< Each waits for its thread when destroyed.
};

struct Services {
  EventLoop &loop;
  Client &client;
  Runner runner{};
  RunThreads runs{};
  /// Separate pools, so that long matches cannot hold requests up.
  WorkerPool matching{std::max(2U, std::thread::hardware_concurrency())};
  WorkerPool requests{4};
};

} // namespace filecheck::lsp
