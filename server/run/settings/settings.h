// Settings, from the client or the command line and from `.filecheck-lsp.json`.
#pragma once

#include "core/model/diagnostic.h"
#include "core/script/header.h"
#include "server/run/system/stamp.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace filecheck {

/// Every path is absolute.
struct Settings {
  using Table = std::vector<std::pair<std::string, std::string>>;

  std::vector<std::string> toolPaths;
  std::string buildDir;
  Table substitutions; ///< From a name such as `%opt` to its text.
  Table commands;      ///< From a file name pattern to the command that produces a file's output.
  std::vector<HeaderFormat> headers;
  const CheckDialect *dialect = nullptr; ///< What to follow while no run has shown the program.
  std::vector<std::string> features;
  std::optional<double> timeoutSeconds;
  std::vector<std::string> disabledLints;

  // These never come from a file.
  std::vector<std::string> trustedFolders;
  bool trustsEverything = false; ///< For `check`, where asking is consent.
  bool hasPlainWrappers = false; ///< As in `KnownProject`.

  std::string file;                 ///< The settings file that was read, if any.
  bool fileShapesRuns = false;      ///< Tools or commands come from it, so it must be trusted.
  std::vector<Note> problems;       ///< What was wrong and ignored. The client's have no file.
  std::vector<Note> missingFolders; ///< They matter only to a run, which the folders are for.
  std::vector<Stamp> sources; ///< Every file whose change or arrival would change these settings.

  bool hasEarlyLit() const { return dialect && dialect->hasEarlyLit; }
  double timeout() const { return timeoutSeconds.value_or(60); }
  /// Of everything that can change a run's result.
  uint64_t runHash() const;
};

/// Reads `initializationOptions` or the `filecheck` section. Relative paths start at `folder`.
/// Unknown keys, nulls and empty values are ignored.
Settings parseClientSettings(std::string_view json, const std::string &folder);

/// `client` on top of the nearest settings file above the file at `path`.
Settings loadSettings(const std::string &path, const Settings &client);

/// One of the `problems` or `missingFolders`, with its place.
std::string describeProblem(const Note &problem);

/// The config that lit would load for the file at `path`, or nothing.
std::string findSuiteConfig(const std::string &path);

} // namespace filecheck
