#include "server/run/execute/dependencies.h"

#include "core/script/spelled_calls.h"
#include "core/text/characters.h"
#include "server/run/execute/run_paths.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <cstring>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Each costs a `stat` whenever freshness is polled.
constexpr size_t maxIncludes = 1000;
constexpr size_t maxFilesInFolders = 200;

/// The names after `#include`, `#import`, `.include`, `.incbin` and TableGen's `include`.
std::set<std::string> includedNames(std::string_view text) {
  std::set<std::string> names;
  for (std::string_view keyword : {"include", "import", "incbin", "embed"}) {
    std::string_view rest = text;
    while (const void *hit = ::memmem(rest.data(), rest.size(), keyword.data(), keyword.size())) {
      rest.remove_prefix(static_cast<const char *>(hit) - rest.data() + keyword.size());
      std::string_view line = rest.substr(0, 512);
      line = trim(line.substr(0, line.find('\n')));
      if (line.starts_with('"') || line.starts_with('<'))
        if (size_t end = line.find_first_of("\">", 1); end != line.npos && end > 1)
          names.emplace(line.substr(1, end - 1));
    }
  }
  return names;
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
      : test_(test), runFile_(runFile), plan_(plan) {}

  Dependencies find() {
    for (const std::string &program : programsOf(plan_))
      addProgram(withSourcePaths(program, runFile_.path));
    for (const Plan::Command &command : plan_.commands)
      for (const Stage &stage : parseShell(Spelled(command.text), plan_.dialect))
        addArguments(stage);

    addIncludes(runFile_.path, (runFile_.text ? runFile_.text : test_.text)->bytes());
    if (runFile_.text)
      addIncludes(test_.path, test_.text->bytes());
    while (!unread_.empty()) {
      std::string path = std::move(unread_.back());
      unread_.pop_back();
      addIncludes(path, tryReadFile(path, limits::megabyte).value_or(""));
    }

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
    // A build may relink only the libraries, which replaces them in this folder.
    if (std::string libraries = resolvePath(folderOf(realPath(path)), "../lib");
        !path.empty() && libraries != "/usr/lib" && libraries != "/lib")
      read_.insert(libraries);
  }

  void addArguments(const Stage &stage) {
    std::span<const Word> words = stage.words;
    words = words.subspan(invocationOf(stage).program);
    std::string_view previous;
    for (const Word &word : words.empty() ? words : readArguments(words)) {
      const std::string &text = word.text();
      size_t slash = text.find('/');
      bool afterFlag = slash != text.npos && slash > 0 && (text[0] == '-' || text[0] == '@');
      std::string_view flag = afterFlag ? std::string_view(text).substr(0, slash) : previous;
      if ((slash == 0 || afterFlag) && flag != "-o")
        addPath(text.substr(slash), flag);
      previous = text;
    }
    for (const auto &[operation, target] : stage.redirections)
      if (operation == "<" && target.text().starts_with('/'))
        addPath(target.text(), operation);
  }

  void addPath(const std::string &word, std::string_view flag) {
    if (word.starts_with(placeholder::work) || word.starts_with("/dev/") ||
        word.starts_with("/proc/"))
      return;
    std::string path = normalPath(withSourcePaths(word, runFile_.path));
    if (flag == "-I" || flag == "-iquote" || flag == "-isystem") {
      if (std::ranges::count(includeFolders_, path) == 0)
        includeFolders_.push_back(path);
    } else if (!isFolder(path)) {
      if ((flag == "<" ? read_ : named_).insert(path).second && path != test_.path &&
          path != runFile_.path)
        unread_.push_back(path);
    } else if (word.starts_with(placeholder::folder) && !isWithin(runFile_.path, path)) {
      addFolder(path);
    }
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

  void addIncludes(const std::string &includer, std::string_view text) {
    std::vector<std::string> folders = includeFolders_;
    folders.insert(folders.begin(), folderOf(includer));
    for (const std::string &name : includedNames(text)) {
      for (const std::string &folder : folders) {
        std::string path = resolvePath(folder, name);
        if (read_.size() >= maxIncludes)
          return;
        bool isNew = read_.insert(path).second;
        if (!isFile(path))
          continue;
        if (isNew && path != test_.path)
          unread_.push_back(path);
        break;
      }
    }
  }

  const Test &test_;
  const RunFile &runFile_;
  const Plan &plan_;
  std::set<std::string> read_, named_;
  std::vector<std::string> includeFolders_, unread_;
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
