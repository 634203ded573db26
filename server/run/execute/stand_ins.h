// Puts this program in FileCheck's place, whatever name or path a command uses for it.
#pragma once

#include "server/run/plan/plan.h"

#include <mutex>

namespace filecheck {

/// Thread-safe.
class StandIns {
public:
  StandIns(const std::string &scratchFolder, const Configuration &configuration);

  /// The suite's environment, in which a search of `PATH` for FileCheck finds the stand-in.
  const Environment &environment() const { return environment_; }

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
  Environment environment_;
  std::recursive_mutex mutex_;
  std::map<std::string, std::optional<std::string>> programs_;
};

} // namespace filecheck
