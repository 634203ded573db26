#include "server/run/plan/suite.h"

#include "core/script/paths.h"
#include "core/syntax/flags.h"
#include "server/run/settings/trust.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <fmt/format.h>
#include <limits>
#include <sys/stat.h>

namespace filecheck {
namespace {

/// The `bin` folders of installed LLVMs, newest first.
std::vector<std::string> installedToolFolders() {
  std::vector<std::pair<long, std::string>> versions;
  for (std::string_view pattern :
       {"/usr/lib/llvm-", "/usr/lib64/llvm", "/usr/lib/llvm/", "/usr/local/llvm"}) {
    std::string_view stem = baseName(pattern);
    std::string folder = folderOf(pattern);
    for (const std::string &name : listFolder(folder))
      if (name.starts_with(stem))
        versions.emplace_back(std::strtol(name.c_str() + stem.size(), nullptr, 10),
                              fmt::format("{}/{}/bin", folder, name));
  }
  std::ranges::sort(versions, std::greater());
  versions.emplace_back(0, "/opt/homebrew/opt/llvm/bin");
  versions.emplace_back(0, "/usr/local/opt/llvm/bin");
  std::vector<std::string> folders;
  for (auto &[version, folder] : versions)
    if (isFolder(folder))
      folders.push_back(std::move(folder));
  return folders;
}

/// The root, the user's home, or a folder like /tmp.
bool holdsManyProjects(const std::string &folder) {
  struct stat status{};
  return folder == "/" || folder == normalPath(environmentValue("HOME")) ||
         (::stat(folder.c_str(), &status) == 0 && (status.st_mode & S_ISVTX));
}

/// The lit that an out-of-tree project was configured with.
std::string configuredLit(const std::string &buildFolder) {
  std::string cache = tryReadFile(buildFolder + "/CMakeCache.txt", limits::testFile).value_or("");
  size_t begin = cache.find('=', cache.find("\nLLVM_EXTERNAL_LIT:"));
  return begin == std::string::npos ? ""
                                    : cache.substr(begin + 1, cache.find('\n', begin) - begin - 1);
}

std::optional<LitProgram> asLit(const std::string &script, const std::string &searchPath) {
  std::string text = tryReadFile(script, limits::settingsFile).value_or("");
  std::string firstLine = text.substr(0, text.find('\n'));
  if (!firstLine.starts_with("#!") || firstLine.find("python") == std::string::npos)
    return std::nullopt;
  std::vector<std::string> python = splitOptions(firstLine.substr(2));
  if (baseName(python[0]) == "env")
    python = {findProgram(python.back(), searchPath)};
  if (!isExecutable(python[0]))
    python = {findProgram("python3", searchPath)};
  if (python[0].empty())
    return std::nullopt;
  return LitProgram{realPath(script), std::move(python)};
}

} // namespace

std::vector<std::string> findBuildFolders(const std::string &config, const Settings &settings) {
  if (!settings.buildDir.empty())
    return {settings.buildDir};
  std::vector<std::string> result;
  if (config.empty())
    return result;
  for (const std::string &folder : foldersAbove(config)) {
    if (holdsManyProjects(folder))
      break;
    std::vector<std::pair<time_t, std::string>> found;
    for (const std::string &name : listFolder(folder)) {
      std::string path = resolvePath(folder, name);
      struct stat status{};
      if ((name.starts_with("build") || name.starts_with("cmake-build")) && isFolder(path) &&
          isTrusted(path, settings) && ::stat(path.c_str(), &status) == 0)
        found.emplace_back(name == "build" ? std::numeric_limits<time_t>::max() : status.st_mtime,
                           path);
    }
    std::ranges::sort(found, std::greater());
    for (auto &[modified, path] : found)
      result.push_back(std::move(path));
    if (!result.empty() || exists(folder + "/.git"))
      break;
  }
  return result;
}

std::string toolSearchPath(const Settings &settings, std::span<const std::string> buildFolders) {
  std::vector<std::string> folders = settings.toolPaths;
  if (!buildFolders.empty())
    folders.push_back(buildFolders.front() + "/bin");
  std::string own = environmentValue("PATH");
  std::ranges::move(splitSearchPath(own.empty() ? "/usr/bin:/bin" : own),
                    std::back_inserter(folders));
  static const std::vector<std::string> installed = installedToolFolders();
  // A tool that a build of LLVM lacks is missing: that of another version would be a guess.
  if (!installed.empty() &&
      (buildFolders.empty() || !isFile(buildFolders.front() + "/bin/llvm-lit")))
    folders.push_back(installed.front());
  std::string path;
  for (const std::string &folder : folders)
    path += fmt::format("{}{}", path.empty() ? "" : ":", folder);
  return path;
}

std::optional<LitProgram> findLit(std::span<const std::string> buildFolders,
                                  const std::string &searchPath) {
  for (const std::string &folder : buildFolders) {
    if (auto lit = asLit(folder + "/bin/llvm-lit", searchPath))
      return lit;
    if (auto lit = asLit(configuredLit(folder), searchPath))
      return lit;
  }
  // Debian keeps the lit of LLVM 21 and older beside `bin`.
  for (const std::string &folder : splitSearchPath(searchPath))
    for (const char *name : {"/llvm-lit", "/lit", "/lit.py", "/../build/utils/lit/lit.py"})
      if (auto lit = asLit(folder + name, searchPath))
        return lit;
  return std::nullopt;
}

} // namespace filecheck
