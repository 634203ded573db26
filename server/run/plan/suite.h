// Finds a test's lit suite, its build folder, and the programs to run it with. Starts no process.
#pragma once

#include "server/run/settings/settings.h"

namespace filecheck {

/// `buildDir`, or else the trusted `build*` folders above `config`, likeliest first.
std::vector<std::string> findBuildFolders(const std::string &config, const Settings &settings);

/// A value for `PATH`: `toolPaths`, the build's `bin`, the user's `PATH`, then the newest LLVM.
std::string toolSearchPath(const Settings &settings, std::span<const std::string> buildFolders);

struct LitProgram {
  std::string script;
  std::vector<std::string> python; ///< The command that runs it.

  bool operator==(const LitProgram &) const = default;
};

/// The build's lit, else the first among the tools.
std::optional<LitProgram> findLit(std::span<const std::string> buildFolders,
                                  const std::string &searchPath);

} // namespace filecheck
