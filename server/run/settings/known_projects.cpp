#include "server/run/settings/known_projects.h"

#include "core/script/paths.h"
#include "core/text/substrings.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

namespace filecheck {
namespace {

constexpr KnownProject knownProjects[] = {
    // DirectXShaderCompiler, and any other fork from before LLVM 6 renamed `lit.cfg`.
    {"\nconfig.name = 'Clang'", "RUN: %dxc ", "3.7", true},
    {"\nconfig.name = 'LLVM'", "", "3.7", true},
    // Swift.
    {"PathSanitizingFileCheck", "RUN: %target-swift", "", true},
};

} // namespace

const KnownProject &recognizeProject(const std::string &path, std::string_view text) {
  std::string config;
  for (const std::string &folder : path.empty() ? std::vector<std::string>() : foldersAbove(path)) {
    if (std::string file = resolvePath(folder, "lit.cfg"); isFile(file)) {
      config = tryReadFile(file, limits::settingsFile).value_or("");
      break;
    }
  }
  for (const KnownProject &project : knownProjects)
    if (contains(config, project.inConfig) ||
        (!project.inTest.empty() && contains(text, project.inTest)))
      return project;
  static constexpr KnownProject unknown;
  return unknown;
}

} // namespace filecheck
