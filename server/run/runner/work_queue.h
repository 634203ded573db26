// Works on many files with a few threads, so that none of them can hold up the one the user is in.
#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace filecheck {

/// Tasks start in order, and hold no thread while they wait. Thread-safe.
class WorkQueue {
public:
  using Task = std::function<void()>;
  /// Is told, on any thread, what a task threw, or that a thread could not be had.
  using OnFailure = std::function<void(const std::string &)>;

  /// `width` tasks run at a time, and up to `spare` more that were in focus when they started.
  WorkQueue(size_t width, size_t spare, OnFailure onFailure);
  /// Waits for the tasks that have started, and drops the others.
  ~WorkQueue();

  /// A file has only a few tasks running at a time. `file` is empty for other work.
  void post(std::string file, Task task);
  /// Lets the tasks of `file` go first.
  void focus(std::string file);
  /// Runs `job(0)` to `job(count - 1)` on the calling thread, and on idle ones up to `threads` in
  /// all. What a job throws ends the rest, and is thrown here.
  void forEach(size_t count, size_t threads, const std::function<void(size_t)> &job);

private:
  struct Entry {
    std::string file;
    Task task;
  };

  std::list<Entry>::iterator nextToStart();
  void admit();
  void work();

  const size_t width_, spare_;
  const OnFailure onFailure_;
  std::mutex mutex_; ///< Guards the rest.
  std::condition_variable wake_;
  std::list<Entry> waiting_, admitted_;
  std::multiset<std::string> running_; ///< The files of the tasks that were admitted.
  std::string focused_;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

} // namespace filecheck
