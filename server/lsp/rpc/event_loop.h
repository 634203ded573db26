// The main thread's loop, and the pools that work beside it. Asio stays behind this header.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace filecheck::lsp {

using Task = std::function<void()>;

/// Owns standard input and output. Only `post` and `write` may be called from other threads.
class EventLoop {
public:
  EventLoop();
  ~EventLoop();

  /// Runs until `stop`. `onEnd` is called when input ends, output breaks or a signal says to go.
  void run(std::function<void(std::string_view)> onInput, Task onEnd);
  /// Stops once what was written has gone out, or after a moment if nobody reads it.
  void stop();

  void post(Task task);
  void after(std::chrono::milliseconds delay, Task task);
  /// Never blocks.
  void write(std::string bytes);

private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

class WorkerPool {
public:
  explicit WorkerPool(unsigned threads);
  /// Waits for the tasks that have started, and drops the others.
  ~WorkerPool();

  void post(Task task);
  /// Runs `job(0)` to `job(count - 1)` on the calling thread and on any that are idle.
  void forEach(size_t count, const std::function<void(size_t)> &job);

private:
  struct Implementation;
  std::unique_ptr<Implementation> implementation_;
};

} // namespace filecheck::lsp
