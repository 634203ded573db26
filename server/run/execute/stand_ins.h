// Puts this program in FileCheck's place, whatever name or path a command uses for it.
#pragma once

#include "server/run/plan/plan.h"

#include <functional>
#include <mutex>

namespace filecheck {

/// Thread-safe.
class StandIns {
public:
  /// What a program prints for `--version`.
  using VersionOf = std::function<std::string(const std::string &program)>;

  StandIns(const std::string &scratchFolder, std::string searchPath, VersionOf versionOf);

  /// At the front of `PATH`, it makes a search for FileCheck find the stand-in.
  std::string searchFolder() const { return folder_ + "/path"; }
  bool hasRealFileCheck() const { return !realProgram("FileCheck").empty(); }

  /// What to run for `program`, if not itself: a stand-in, or for a wrapper script that holds
  /// FileCheck's path, a private copy that holds the stand-in's.
  std::optional<std::string> forProgram(const std::string &program);

  /// `text` with a stand-in for each absolute path of FileCheck in it.
  std::string within(std::string text);

  bool isScript(const std::string &program) const;

private:
  /// Empty if there is none, or only a wrapper.
  std::string realProgram(const std::string &program) const;
  std::string standIn(const std::string &program);

  std::string folder_;
  std::string searchPath_;
  VersionOf versionOf_;
  std::recursive_mutex mutex_;
  std::map<std::string, std::optional<std::string>> programs_;
};

} // namespace filecheck
