// A private folder for one run. It and the run's processes go away even if this program is killed.
#pragma once

#include "server/run/system/process.h"

#include <mutex>
#include <set>

namespace filecheck {

class Scratch {
public:
  Scratch();
  ~Scratch();

  /// It holds nothing that a shell would read as syntax.
  const std::string &path() const { return path_; }

  /// Adds or removes a process group that must not outlive this program. Thread-safe.
  void watch(pid_t group, bool alive);

private:
  std::string path_;
  Channel lifeline_;
  std::optional<Process> watchdog_;
  std::mutex mutex_;
  std::set<pid_t> groups_;
};

} // namespace filecheck
