#include "server/lsp/rpc/event_loop.h"

#include "server/lsp/rpc/log.h"

#include <boost/asio/dispatch.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include <array>
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>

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

/// The jobs of one `forEach`. Helpers that start late find nothing left, so nobody waits for them.
struct Batch {
  Batch(size_t count, const std::function<void(size_t)> &job) : count(count), job(job) {}

  void work() {
    for (size_t index = next++; index < count; index = next++) {
      std::exception_ptr thrown;
      try {
        job(index);
      } catch (...) {
        thrown = std::current_exception();
      }
      std::lock_guard lock(mutex);
      if (thrown)
        failure = thrown;
      if (++finished == count)
        allFinished.notify_one();
    }
  }

  const size_t count;
  const std::function<void(size_t)> &job;
  std::atomic<size_t> next = 0;
  std::mutex mutex; ///< Guards the rest.
  std::condition_variable allFinished;
  size_t finished = 0;
  std::exception_ptr failure;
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

struct WorkerPool::Implementation {
  explicit Implementation(unsigned threads) : threads(threads), pool(threads) {}

  size_t threads;
  asio::thread_pool pool;
};

WorkerPool::WorkerPool(unsigned threads)
    : implementation_(std::make_unique<Implementation>(threads)) {}

WorkerPool::~WorkerPool() {
  implementation_->pool.stop();
  implementation_->pool.join();
}

void WorkerPool::post(Task task) {
  asio::post(implementation_->pool, [task = std::move(task)] { logFailure(task); });
}

void WorkerPool::forEach(size_t count, const std::function<void(size_t)> &job) {
  auto batch = std::make_shared<Batch>(count, job);
  for (size_t helper = 1; helper < std::min(count, implementation_->threads); ++helper)
    post([batch] { batch->work(); });
  batch->work();
  std::unique_lock lock(batch->mutex);
  batch->allFinished.wait(lock, [&] { return batch->finished == count; });
  if (batch->failure)
    std::rethrow_exception(batch->failure);
}

} // namespace filecheck::lsp
