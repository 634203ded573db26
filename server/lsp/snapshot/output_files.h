// The read-only files in which an editor can see what a test's calls read.
#pragma once

#include "core/model/analysis.h"

#include <mutex>
#include <optional>

namespace filecheck::lsp {

inline constexpr std::string_view outputSuffix = ".filecheck-output";

/// One for each open test, in a private folder that goes with it. Safe to use from any thread.
class OutputFiles {
public:
  explicit OutputFiles(const std::string &testPath);
  ~OutputFiles();

  /// Removes the folders of servers that were killed.
  static void removeOrphans();

  /// Writes the outputs that have changed. Returns what went wrong, if anything.
  std::optional<std::string> update(std::span<const CallOutput> outputs);
  /// Writes the files that are missing, as after a cleaning of the temporary folder.
  std::optional<std::string> restore() { return update({}); }

  /// Writes a further file, whose name ends in `suffix`, and returns its path. Throws if it cannot.
  std::string add(std::string_view suffix, std::string_view bytes);

  std::string pathOf(size_t call) const;
  std::optional<size_t> callAt(const std::string &path) const;

private:
  void write(const std::string &path, std::string_view bytes);

  std::string testName_;
  std::string folder_;
  std::mutex mutex_; ///< Guards `written_` and the files.
  std::vector<std::weak_ptr<const Output>> written_;
  bool hasFolder_ = false;
};

} // namespace filecheck::lsp
