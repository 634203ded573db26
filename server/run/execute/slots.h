// Bounds the number of commands that run at once, and lets the file being edited go first.
#pragma once

#include <condition_variable>
#include <list>
#include <mutex>
#include <stop_token>
#include <string>

namespace filecheck {

class Slots {
public:
  /// Holds a slot for the file at `path` while it lives, unless a stop ends its wait.
  class Turn {
  public:
    Turn(Slots &slots, const std::string &path, const std::stop_token &stop);
    Turn(const Turn &) = delete;
    Turn &operator=(const Turn &) = delete;
    ~Turn();

  private:
    Slots &slots_;
    bool held_ = false;
  };

  explicit Slots(unsigned count) : free_(count) {}

  void focus(const std::string &path);
  /// The free slots, less the commands that wait for one.
  int idle();

private:
  std::mutex mutex_;
  std::condition_variable_any changed_;
  unsigned free_;
  std::string focused_;
  std::list<std::string> waiting_;
};

} // namespace filecheck
