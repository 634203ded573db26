#include "server/run/execute/run_paths.h"

#include "core/script/paths.h"
#include "core/script/substitutions.h"
#include "server/run/system/limits.h"
#include "server/run/system/replace.h"

#include <algorithm>
#include <array>
#include <fcntl.h>
#include <fmt/format.h>
#include <functional>
#include <unistd.h>

namespace filecheck {
namespace {

/// Above this many entries, a folder's other tests are not linked. Some hold thousands.
constexpr size_t crowdedFolder = 256;

std::string harmless(std::string path) {
  std::ranges::replace_if(path, std::not_fn(isShellSafe), '_');
  return path;
}

bool isSaved(const std::string &path, const Text &text) {
  return tryReadFile(path, limits::testFile) == text.bytes();
}

std::string_view extensionOf(std::string_view name) {
  return name.substr(std::min(name.rfind('.'), name.size()));
}

/// The names in a text that end in `extension`.
std::set<std::string_view> namesIn(std::string_view text, std::string_view extension) {
  std::set<std::string_view> names;
  for (size_t at = 0; !extension.empty() && (at = text.find(extension, at)) != text.npos;) {
    size_t begin = at;
    while (begin > 0 && at - begin < 255 && isShellSafe(text[begin - 1]) && text[begin - 1] != '/')
      --begin;
    at += extension.size();
    names.insert(text.substr(begin, at - begin));
  }
  return names;
}

/// Leaves alone what the mirror already has under that name.
void linkInto(const std::string &mirror, const std::string &folder, const std::string &name) {
  std::string link = fmt::format("{}/{}", mirror, name);
  if (::symlink(resolvePath(folder, name).c_str(), link.c_str()) != 0 && errno != EEXIST)
    throwSystemError("make the link", link);
}

void linkNeighbours(const std::string &root, const std::string &path, const Text &text) {
  std::string_view extension = extensionOf(baseName(path));
  for (const std::string &folder : foldersAbove(path)) {
    std::vector<std::string> names = listFolder(folder);
    if (names.size() > crowdedFolder) {
      std::set<std::string_view> mentioned = namesIn(text.bytes(), extension);
      std::erase_if(names, [&](const std::string &name) {
        return !extension.empty() && name.ends_with(extension) && !mentioned.contains(name);
      });
    }
    for (const std::string &name : names)
      linkInto(root + harmless(folder), folder, name);
  }
}

/// Shows commands what a config or the build has put where lit would run them.
void linkExecFolder(const std::string &root, const Plan &plan) {
  auto isMentioned = [&](std::string_view text) {
    return std::ranges::any_of(plan.commands, [&](const Plan::Command &command) {
      return command.text.find(text) != std::string::npos;
    });
  };
  const Configuration &configuration = *plan.configuration;
  for (const std::string &inSuite :
       foldersAbove(resolvePath('/' + configuration.pathInSuite, "x"))) {
    std::string folder = configuration.execRoot + inSuite;
    std::vector<std::string> names = listFolder(folder);
    for (const std::string &name : names)
      if (names.size() <= crowdedFolder || isMentioned(name))
        linkInto(root + harmless(inSuite), folder, name);
    if (!isMentioned(".."))
      return;
  }
}

} // namespace

RunPaths::RunPaths(const Test &test, const RunFile &runFile, const Plan &plan, bool alwaysMirror,
                   const std::string &keptFolder)
    : script_(runFile.path) {
  const Configuration &configuration = *plan.configuration;
  const std::string &base = keptFolder.empty() ? scratch_.path() : keptFolder;
  std::string execRoot = base + "/exec";
  startFolder_ = workFolder_ = resolvePath(execRoot, harmless(configuration.pathInSuite));
  makeFolders(workFolder_ + "/Output");
  if (!configuration.execRoot.empty())
    linkExecFolder(execRoot, plan);

  std::map<std::string, const Text *> files{{test.path, test.text.get()}};
  if (runFile.text)
    files[runFile.path] = runFile.text.get();
  std::string root = base + "/source";
  bool usable =
      !alwaysMirror && runFile.path == harmless(runFile.path) &&
      std::ranges::all_of(files, [](auto &file) { return isSaved(file.first, *file.second); });
  if (usable && !configuration.worksInTestFolder)
    return;

  // The folders and copies come first, so that nothing is ever written through a link.
  for (const auto &[path, text] : files) {
    std::string copy = root + harmless(path);
    makeFolders(folderOf(copy));
    writeFile(copy, text->bytes(), isExecutable(path) ? 0700 : 0600);
  }
  for (const auto &[path, text] : files)
    linkNeighbours(root, path, *text);
  if (configuration.worksInTestFolder)
    startFolder_ = root + harmless(folderOf(runFile.path));
  if (!usable)
    script_ = root + harmless(runFile.path);

  renames_.emplace_back(root + harmless(runFile.path), runFile.path);
  for (const std::string &folder : foldersAbove(runFile.path))
    if (folder != harmless(folder))
      renames_.emplace_back(root + harmless(folder), folder);
  renames_.emplace_back(root, "");
}

std::string RunPaths::resolve(std::string command) const {
  return withSourcePaths(
      replaced(std::move(command), placeholder::work.substr(1), workFolder_.substr(1)), script_);
}

std::string RunPaths::restore(std::string text) const {
  for (const auto &[mirror, real] : renames_)
    text = replaced(std::move(text), mirror, real);
  return text;
}

std::vector<Stamp> RunPaths::watchForWrites() const {
  // The clock of a file system is too coarse to tell a write from the folder's making.
  constexpr std::array<timespec, 2> longAgo{};
  if (::utimensat(AT_FDCWD, startFolder_.c_str(), longAgo.data(), 0) != 0)
    throwSystemError("set the time of", startFolder_);
  std::vector<Stamp> stamps{stampOf(startFolder_), stampOf(folderOf(script_))};
  for (const std::string &name : listFolder(startFolder_))
    stamps.push_back(stampOf(resolvePath(startFolder_, name)));
  return stamps;
}

std::string withSourcePaths(std::string command, const std::string &runFilePath) {
  // `%:s` drops the first slash, so it is left out here too.
  command =
      replaced(std::move(command), placeholder::folder.substr(1), folderOf(runFilePath).substr(1));
  return replaced(std::move(command), placeholder::name, baseName(runFilePath));
}

} // namespace filecheck
