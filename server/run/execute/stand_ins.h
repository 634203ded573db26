// Puts this program in FileCheck's place, whatever name or path a command uses for it.
#pragma once

#include "server/run/plan/plan.h"

#include <mutex>

namespace filecheck {

/// Thread-safe.
class StandIns {
public:
  StandIns(const std::string &scratchFolder, std::string searchPath);

  /// At the front of `PATH`, it makes a search for FileCheck find the stand-in.
  std::string searchFolder() const { return folder_ + "/path"; }
  /// Empty if none is installed.
  const std::string &realFileCheck() const { return realFileCheck_; }

  /// What to run for `program`, if not itself: a stand-in, or for a wrapper script that holds
  /// FileCheck's path, a private copy that holds the stand-in's.
  std::optional<std::string> forProgram(const std::string &program);

  /// `text` with a stand-in for each absolute path of FileCheck in it.
  std::string within(std::string text);

  bool isScript(const std::string &program) const;

private:
  std::string standIn(std::string_view name);

  std::string folder_;
  std::string searchPath_;
  std::string realFileCheck_;
  std::recursive_mutex mutex_;
  std::map<std::string, std::optional<std::string>> programs_;
};

} // namespace filecheck
