#include "server/lsp/rpc/event_loop.h"

#include "server/run/system/log.h"

#include <boost/asio/dispatch.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include <array>
#include <csignal>
#include <deque>

namespace filecheck::lsp {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

/// A standard stream, left open and in its former mode afterwards: a shell may share it.
class BorrowedStream : public asio::posix::stream_descriptor {
public:
  BorrowedStream(asio::io_context &context, int descriptor)
      : asio::posix::stream_descriptor(context, descriptor), flags_(fcntl(descriptor, F_GETFL)) {}
  ~BorrowedStream() { fcntl(release(), F_SETFL, flags_); }

private:
  int flags_;
};

} // namespace

class EventLoop::Implementation {
public:
  asio::io_context context{1};

  void run(std::function<void(std::string_view)> onInput, Task onEnd) {
    onInput_ = std::move(onInput);
    onEnd_ = std::move(onEnd);
    signals_.async_wait([this](error_code, int) { onEnd_(); });
    read();
    while (!context.stopped())
      logFailure([this] { context.run(); });
  }

  void stop() {
    stopping_ = true;
    if (outbox_.empty())
      context.stop();
  }

  void write(std::string bytes) {
    outbox_.push_back(std::move(bytes));
    if (outbox_.size() == 1)
      writeOutbox();
  }

private:
  void read() {
    input_.async_read_some(asio::buffer(inbox_), [this](error_code error, size_t size) {
      if (error)
        return onEnd_();
      logFailure([&] { onInput_({inbox_.data(), size}); });
      if (!stopping_)
        read();
    });
  }

  void writeOutbox() {
    auto rest = asio::buffer(outbox_.front()) + written_;
    output_.async_write_some(rest, [this](error_code error, size_t size) {
      written_ += size;
      if (error || written_ == outbox_.front().size()) {
        outbox_.pop_front();
        written_ = 0;
      }
      if (!outbox_.empty())
        writeOutbox();
      else if (stopping_)
        context.stop();
      if (error)
        onEnd_();
    });
  }

  BorrowedStream input_{context, STDIN_FILENO};
  BorrowedStream output_{context, STDOUT_FILENO};
  // SIGPIPE is caught rather than ignored, since tools would inherit the ignoring.
  struct Signals : asio::signal_set {
    explicit Signals(asio::io_context &context)
        : asio::signal_set(context, SIGTERM, SIGINT, SIGHUP) {
      std::signal(SIGPIPE, [](int) {});
    }
  } signals_{context};
  std::function<void(std::string_view)> onInput_;
  Task onEnd_;
  std::array<char, 1 << 16> inbox_{};
  std::deque<std::string> outbox_;
  size_t written_ = 0; ///< Of the first in the outbox.
  bool stopping_ = false;
};

EventLoop::EventLoop() : implementation_(std::make_unique<Implementation>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::run(std::function<void(std::string_view)> onInput, Task onEnd) {
  implementation_->run(std::move(onInput), std::move(onEnd));
}

void EventLoop::stop() {
  implementation_->stop();
  after(std::chrono::seconds(1), [this] { implementation_->context.stop(); });
}

void EventLoop::post(Task task) { asio::post(implementation_->context, std::move(task)); }

void EventLoop::after(std::chrono::milliseconds delay, Task task) {
  auto timer = std::make_shared<asio::steady_timer>(implementation_->context, delay);
  timer->async_wait([timer, task = std::move(task)](error_code) { task(); });
}

void EventLoop::write(std::string bytes) {
  asio::dispatch(implementation_->context, [this, bytes = std::move(bytes)]() mutable {
    implementation_->write(std::move(bytes));
  });
}

} // namespace filecheck::lsp
