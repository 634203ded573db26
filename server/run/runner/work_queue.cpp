#include "server/run/runner/work_queue.h"

#include <algorithm>
#include <fmt/format.h>
#include <memory>
#include <system_error>

namespace filecheck {
namespace {

constexpr size_t tasksPerFile = 3;

/// The jobs of one `forEach`. Helpers that start late find nothing left, so nobody waits for them.
struct Batch {
  Batch(size_t count, const std::function<void(size_t)> &job) : count(count), job(job) {}

  void work() {
    std::unique_lock lock(mutex);
    while (next < count && !failure) {
      size_t index = next++;
      ++unfinished;
      lock.unlock();
      std::exception_ptr thrown;
      try {
        job(index);
      } catch (...) {
        thrown = std::current_exception();
      }
      lock.lock();
      failure = failure ? failure : thrown;
      --unfinished;
    }
    oneLeft.notify_one();
  }

  const size_t count;
  const std::function<void(size_t)> &job;
  std::mutex mutex; ///< Guards the rest.
  std::condition_variable oneLeft;
  size_t next = 0, unfinished = 0;
  std::exception_ptr failure;
};

} // namespace

WorkQueue::WorkQueue(size_t width, size_t spare, OnFailure onFailure)
    : width_(width), spare_(spare), onFailure_(std::move(onFailure)) {
  // With this one, every task runs in the end, even if no other thread can be had.
  threads_.emplace_back(&WorkQueue::work, this);
}

WorkQueue::~WorkQueue() {
  {
    std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  wake_.notify_all();
  for (std::thread &thread : threads_)
    thread.join();
}

void WorkQueue::post(std::string file, Task task) {
  std::scoped_lock lock(mutex_);
  waiting_.push_back({std::move(file), std::move(task)});
  admit();
}

void WorkQueue::focus(std::string file) {
  std::scoped_lock lock(mutex_);
  focused_ = std::move(file);
  admit();
}

std::list<WorkQueue::Entry>::iterator WorkQueue::nextToStart() {
  auto hasRoom = [&](const std::string &file) {
    return file.empty() || running_.count(file) < tasksPerFile;
  };
  if (!focused_.empty() && hasRoom(focused_) && running_.size() < width_ + spare_)
    if (auto entry = std::ranges::find(waiting_, focused_, &Entry::file); entry != waiting_.end())
      return entry;
  return running_.size() < width_ ? std::ranges::find_if(waiting_, hasRoom, &Entry::file)
                                  : waiting_.end();
}

void WorkQueue::admit() {
  for (auto entry = nextToStart(); !closing_ && entry != waiting_.end(); entry = nextToStart()) {
    running_.insert(entry->file);
    admitted_.splice(admitted_.end(), waiting_, entry);
    wake_.notify_one();
    try {
      if (threads_.size() < running_.size())
        threads_.emplace_back(&WorkQueue::work, this);
    } catch (const std::system_error &error) {
      onFailure_(fmt::format("cannot start a thread, so work will be slower: {}", error.what()));
    }
  }
}

void WorkQueue::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return closing_ || !admitted_.empty(); });
    if (closing_)
      return;
    Entry entry = std::move(admitted_.front());
    admitted_.pop_front();
    lock.unlock();
    try {
      entry.task();
    } catch (const std::exception &error) {
      onFailure_(fmt::format("internal error: {}", error.what()));
    }
    entry.task = nullptr; // What it holds may take a while to free.
    lock.lock();
    running_.erase(running_.find(entry.file));
    admit();
  }
}

void WorkQueue::forEach(size_t count, size_t threads, const std::function<void(size_t)> &job) {
  auto batch = std::make_shared<Batch>(count, job);
  for (size_t helper = 1; helper < std::min(count, threads); ++helper)
    post("", [batch] { batch->work(); });
  batch->work();
  std::unique_lock lock(batch->mutex);
  batch->oneLeft.wait(lock, [&] { return batch->unfinished == 0; });
  if (batch->failure)
    std::rethrow_exception(batch->failure);
}

} // namespace filecheck
