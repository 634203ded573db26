#include "server/run/execute/dependencies.h"

#include "core/script/spelled_calls.h"
#include "server/run/execute/includes.h"
#include "server/run/execute/run_paths.h"
#include "server/run/system/libraries.h"

#include <algorithm>
#include <fmt/format.h>
#include <glob.h>
#include <utility>

namespace filecheck {
namespace {

/// Each costs a `stat` whenever freshness is polled.
constexpr size_t maxFilesInFolders = 5000;

std::vector<std::string> matchesOf(const std::string &pattern) {
  glob_t found{};
  ::glob(pattern.c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  return paths;
}

/// The arguments of a program, less those that it is known to write.
std::span<const Word> readArguments(std::span<const Word> words) {
  std::string_view name = baseName(words.front().text());
  for (const char *writer : {"touch", "tee", "rm", "mkdir", "chmod"})
    if (name == writer)
      return {};
  words = words.subspan(1);
  return !words.empty() && (name == "cp" || name == "mv" || name == "ln")
             ? words.first(words.size() - 1)
             : words;
}

class DependencyFinder {
public:
  DependencyFinder(const Test &test, const RunFile &runFile, const Plan &plan)
      : test_(test), runFile_(runFile), plan_(plan) {
    const Configuration &configuration = *plan.configuration;
    if (configuration.worksInTestFolder)
      workingFolder_ = folderOf(runFile.path);
    else if (!configuration.execRoot.empty())
      workingFolder_ = resolvePath(configuration.execRoot, configuration.pathInSuite);
  }

  Dependencies find() {
    includes_.addText(test_.path, test_.text->bytes());
    if (runFile_.text)
      includes_.addText(runFile_.path, runFile_.text->bytes());
    for (const std::string &program : programsOf(plan_))
      addProgram(withSourcePaths(program, runFile_.path));
    for (const Plan::Command &command : plan_.commands)
      for (const Stage &stage : parseShell(Spelled(command.text), plan_.dialect))
        addArguments(stage);
    read_.merge(includes_.find());

    // The test's own text is compared by its hash.
    read_.erase(test_.path);
    named_.erase(test_.path);
    Dependencies result{plan_.configuration->dependencies};
    for (const std::string &path : read_)
      result.read.push_back(stampOf(path));
    for (const std::string &path : named_)
      if (!read_.contains(path))
        result.named.push_back(stampOf(path));
    return result;
  }

private:
  void addProgram(const std::string &program) {
    if (program.starts_with(placeholder::work))
      return;
    std::vector<std::string> tried;
    std::string path = findProgram(program, plan_.configuration->searchPath(), &tried);
    read_.insert(tried.begin(), tried.end());
    if (path.empty())
      return;
    // A build may relink only the libraries. Those that a tool opens by itself are in this folder.
    if (std::string libraries = resolvePath(folderOf(realPath(path)), "../lib");
        libraries != "/usr/lib" && libraries != "/lib")
      read_.insert(libraries);
    auto libraryPath = plan_.environment.find("LD_LIBRARY_PATH");
    read_.merge(
        ownLibrariesOf(path, libraryPath == plan_.environment.end() ? "" : libraryPath->second));
  }

  /// The user's path for a word. Empty for one in the scratch folder, or that names a device.
  std::string pathOf(std::string_view word) const {
    if (word.empty() || word.starts_with(placeholder::work) || word.starts_with("/dev/") ||
        word.starts_with("/proc/") || (!word.starts_with('/') && workingFolder_.empty()))
      return {};
    return resolvePath(workingFolder_, withSourcePaths(std::string(word), runFile_.path));
  }

  void addArguments(const Stage &stage) {
    std::span<const Word> words = stage.words;
    words = words.subspan(invocationOf(stage).program);
    if (words.size() == 2 && (words[0].text() == "cd" || words[0].text() == "pushd")) {
      workingFolder_ = pathOf(words[1].text());
      return;
    }
    std::string_view previous;
    for (const Word &word : words.empty() ? words : readArguments(words))
      if (std::string_view flag = std::exchange(previous, word.text()); flag != "-o")
        addArgument(word, flag);
    for (const auto &[operation, target] : stage.redirections)
      if (std::string path = pathOf(target.text()); operation == "<" && !path.empty())
        includes_.addFile(*read_.insert(path).first);
  }

  void addArgument(const Word &word, std::string_view flag) {
    std::string_view text = word.text();
    if (text.starts_with("-D") || flag == "-D")
      includes_.addMacroValue(
          withSourcePaths(std::string(text.substr(text.find('=') + 1)), runFile_.path));
    // A flag may have its path attached.
    if (size_t slash = text.find('/'); slash != text.npos &&
                                       (text.starts_with('-') || text.starts_with('@')) &&
                                       (text.substr(slash).starts_with(placeholder::folder) ||
                                        namesIncludeFolder(text.substr(0, slash)))) {
      flag = text.substr(0, slash);
      text.remove_prefix(slash);
    } else if (text.starts_with("-I") && text.size() > 2) {
      flag = "-I";
      text.remove_prefix(2);
    }

    std::string path = pathOf(text);
    if (flag == "-o")
      return;
    if (!path.empty() && namesIncludeFolder(flag)) {
      includes_.addFolder(path);
    } else if (!path.empty() && word.glob) {
      named_.insert(folderOf(path.substr(0, path.find_first_of("*?") + 1)));
      for (const std::string &match : matchesOf(path))
        addPath(match, /*mayBeFolder=*/true);
    } else {
      if (text.starts_with('/') && !path.empty())
        addPath(path, text.starts_with(placeholder::folder));
      addPathsWithin(text);
    }
  }

  /// As in `if=%S/x`, `-Wl,-T,%S/x`, or the command of `sh -c`.
  void addPathsWithin(std::string_view text) {
    while (!text.empty()) {
      std::string_view piece = text.substr(0, text.find_first_of("=,:;@<>|()'\" "));
      text.remove_prefix(std::min(piece.size() + 1, text.size()));
      bool isOwn = piece.starts_with(placeholder::folder);
      if (std::string path = pathOf(piece); !path.empty() && (isOwn || isFile(path)))
        addPath(path, isOwn);
    }
  }

  void addPath(const std::string &path, bool mayBeFolder) {
    if (!isFolder(path))
      includes_.addFile(*named_.insert(path).first);
    else if (mayBeFolder && !isWithin(runFile_.path, path))
      addFolder(path);
  }

  void addFolder(const std::string &folder) {
    if (!named_.insert(folder).second)
      return;
    for (const std::string &name : listFolder(folder)) {
      std::string path = fmt::format("{}/{}", folder, name);
      if (++filesInFolders_ > maxFilesInFolders)
        return;
      if (isFolder(path))
        addFolder(path);
      else
        named_.insert(path);
    }
  }

  const Test &test_;
  const RunFile &runFile_;
  const Plan &plan_;
  std::string workingFolder_; ///< As the user knows it. Empty while it is a private one.
  std::set<std::string> read_, named_;
  IncludeFinder includes_;
  size_t filesInFolders_ = 0;
};

} // namespace

std::vector<Stamp> Dependencies::settled(std::span<const Stamp> previous) const {
  std::vector<Stamp> stamps = read;
  for (const Stamp &before : named) {
    // A file that changed meanwhile outdates the run. If it did so last time too, or is new, the
    // commands are what writes it, and running them again would never end.
    Stamp now = stampOf(before.name), changedMeanwhile{before.name, Stamp::outdated};
    bool accepted =
        now == before || before.state == 0 || std::ranges::count(previous, changedMeanwhile) > 0;
    stamps.push_back(accepted ? now : changedMeanwhile);
  }
  return stamps;
}

Dependencies findDependencies(const Test &test, const RunFile &runFile, const Plan &plan) {
  return DependencyFinder(test, runFile, plan).find();
}

std::vector<std::string> programsOf(const Plan &plan) {
  std::vector<std::string> programs;
  for (const Plan::Command &command : plan.commands)
    for (const Stage &stage : parseShell(Spelled(command.text), plan.dialect))
      if (size_t at = invocationOf(stage).program; at < stage.words.size())
        if (const Word &word = stage.words[at];
            !word.dynamic && std::ranges::count(programs, word.text()) == 0)
          programs.push_back(word.text());
  return programs;
}

} // namespace filecheck
