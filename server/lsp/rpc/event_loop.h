// The main thread's loop. Asio stays behind this header.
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

} // namespace filecheck::lsp
