// A private folder for one run. It and the run's processes go away even if this program is killed.
#pragma once

#include "server/run/system/process.h"

#include <memory>

namespace filecheck {

class Scratch {
public:
  Scratch();
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  /// It holds nothing that a shell would read as syntax.
  const std::string &path() const { return path_; }

  /// Adds or removes a process group that must not outlive this program. Thread-safe.
  void watch(pid_t group, bool alive);

private:
  class Watchdog;

  std::shared_ptr<Watchdog> watchdog_;
  std::string path_;
};

} // namespace filecheck
