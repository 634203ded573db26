// `--changed REV`: the files that a patch touches, and the findings that it has to answer for.
#pragma once

#include "server/cli/reporter.h"
#include "server/run/runner/test_queue.h"

#include <map>

namespace filecheck {

/// The working tree, untracked files included, against where its branch left a git revision.
class GitPatch {
public:
  /// Takes only what is under `paths`. Throws with git's message if it cannot tell.
  GitPatch(const std::string &revision, std::span<const std::string> paths);

  const std::vector<TestFile> &files() const { return files_; }

  /// Drops the findings that were there before, but not the errors of a run. Thread-safe.
  void narrow(FileReport &file) const;
  /// Whether the patch answers for a finding that takes a run. It follows changes to `file`.
  std::function<bool(std::string_view code, uint32_t line)>
  interestIn(const FileReport &file) const;

private:
  /// Absent for a new file.
  std::optional<Test> oldVersionOf(const FileReport &file) const;
  void add(const std::string &path, std::span<const std::string> paths, const std::string &oldPath);

  std::string root_;
  std::string base_; ///< A commit's hash.
  std::vector<TestFile> files_;
  std::map<std::string, std::string> oldPaths_; ///< By name, from the root. Not for a new file.
};

} // namespace filecheck
