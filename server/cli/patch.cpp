// A finding belongs to a patch if it is on a line that the patch wrote, or if the old text did not
// earn it. The second is how this patch gets a warning on a line that it leaves alone:
//
//   -; RUN: llc < %s | FileCheck %s --check-prefixes=CHECK,FAST
//   +; RUN: llc < %s | FileCheck %s
//    ; FAST: nop
#include "server/cli/patch.h"

#include "core/script/paths.h"
#include "core/script/shell.h"
#include "core/text/diff.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"
#include "server/run/system/bash.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <fmt/format.h>
#include <future>
#include <set>
#include <utility>

namespace filecheck {
namespace {

constexpr double gitSeconds = 600;

/// Its standard output. Throws if it fails.
std::string git(const std::string &folder, std::string_view arguments) {
  Scratch scratch;
  std::string output = scratch.path() + "/output";
  CommandResult result =
      Bash(scratch, folder, currentEnvironment())
          .run(fmt::format("git --literal-pathspecs {} > {}", arguments, output), gitSeconds, {});
  if (!result.succeeded())
    throw std::runtime_error(
        fmt::format("--changed: git: {}", result.errors.substr(0, result.errors.find('\n'))));
  return readFile(output, limits::testFile);
}

std::string gitLine(const std::string &folder, std::string_view arguments) {
  std::string output = git(folder, arguments);
  return output.substr(0, output.find('\n'));
}

std::string baseOf(const std::string &root, const std::string &revision) {
  std::string commit;
  try {
    commit =
        gitLine(root, "rev-parse --verify --end-of-options " + shellQuoted(revision + "^{commit}"));
    return gitLine(root, "merge-base HEAD " + commit);
  } catch (const std::runtime_error &) {
    // Before the first commit, every file is new.
    if (commit.empty() && revision == "HEAD")
      return gitLine(root, "hash-object -t tree /dev/null");
    if (commit.empty())
      throw std::runtime_error(
          fmt::format("--changed: `{}` is not a revision of the repository {}", revision, root));
    return commit; // A shallow clone may lack their common history.
  }
}

std::vector<std::string> linesWithoutEnds(const Text &text) {
  std::vector<std::string> lines;
  lines.reserve(text.lineCount());
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    lines.emplace_back(text.line(line));
  return lines;
}

/// For each line of `after`, its number in `before`, or `DiffStep::absent`.
std::vector<uint32_t> lineOrigins(const Text &before, const Text &after) {
  std::vector<uint32_t> origins(after.lineCount(), DiffStep::absent);
  for (DiffStep step : diff(linesWithoutEnds(before), linesWithoutEnds(after)))
    if (step.isPair())
      origins[step.after] = step.before;
  return origins;
}

/// One warning may speak for many lines. Its notes and fixes have the others.
bool concernsNewLine(const Diagnostic &diagnostic, std::span<const uint32_t> origins) {
  auto isNew = [&](Range range) {
    uint32_t last = range.end.line - (range.end.column == 0 && range.end.line > range.start.line);
    for (uint32_t line = range.start.line; line <= last && line < origins.size(); ++line)
      if (origins[line] == DiffStep::absent)
        return true;
    return false;
  };
  bool found = isNew(diagnostic.range);
  for (const Note &note : diagnostic.notes)
    found |= note.location.file.empty() && isNew(note.location.range);
  for (const Fix &fix : diagnostic.fixes)
    for (const TextEdit &edit : fix.edits)
      found |= edit.range.start != edit.range.end && isNew(edit.range);
  return found;
}

/// Of findings that take a run, which the old text has not had.
bool concernsWholeTest(std::string_view code, const Test &old, const Test &now) {
  return code == "weak-passes-without-patch" ||
         (code.starts_with("fragile-") && old.script->identity() != now.script->identity());
}

using FindingKey = std::tuple<std::string, Severity, uint32_t>;

std::set<FindingKey> findingsOfText(const Test &test) {
  FileReport file{"", test};
  file.evaluate(nullptr);
  std::set<FindingKey> keys;
  for (const Diagnostic &diagnostic : file.report.diagnostics)
    keys.emplace(diagnostic.code, diagnostic.severity, diagnostic.range.start.line);
  return keys;
}

} // namespace

GitPatch::GitPatch(const std::string &revision, std::span<const std::string> paths) {
  std::string pathspecs;
  for (const std::string &path : paths) {
    if (!exists(path))
      throwSystemError("read", path);
    pathspecs += ' ' + shellQuoted(realPath(absolutePath(path)));
  }
  // In a hook, git's variables may hold only for the working folder.
  std::string here = realPath(absolutePath(".")), first = realPath(absolutePath(paths.front()));
  root_ = gitLine(isWithin(first, here) && exists(".git") ? here
                  : isFolder(first)                       ? first
                                                          : folderOf(first),
                  "rev-parse --show-toplevel");
  base_ = baseOf(root_, revision);

  auto untracked = std::async(std::launch::async, git, root_,
                              "ls-files -z -o --exclude-standard --" + pathspecs);
  // Over the whole tree, since a file may have been moved from anywhere.
  std::string listing = git(root_, fmt::format("diff -z -M --name-status {} --", base_));
  std::vector<std::string_view> fields = split(listing, '\0');
  for (size_t at = 0; at + 1 < fields.size(); at += 2) {
    std::string_view status = fields[at];
    std::string oldPath(status == "A" ? "" : fields[at + 1]);
    at += startsWithAny(status, {"R", "C"});
    add(std::string(fields.at(at + 1)), paths, oldPath);
  }
  listing = untracked.get();
  for (std::string_view path : split(listing, '\0'))
    add(std::string(path), paths, "");
  std::ranges::sort(files_, {}, &TestFile::name);
}

void GitPatch::add(const std::string &path, std::span<const std::string> paths,
                   const std::string &oldPath) {
  std::string absolute = resolvePath(root_, path);
  if (!isFile(absolute))
    return;
  for (const std::string &given : paths) {
    std::string real = realPath(absolutePath(given));
    if (!isWithin(absolute, real))
      continue;
    std::string below = absolute.substr(real.size());
    if (containsAny(below, {"/.", "/Output/"}) || below.ends_with('~'))
      return;
    std::string name = given == "."           ? below.substr(1)
                       : given.ends_with('/') ? given + below.substr(1)
                                              : given + below;
    if (!oldPath.empty())
      oldPaths_[name] = oldPath;
    files_.push_back({std::move(name), false, contains('/' + path, "/Inputs/")});
    return;
  }
}

std::optional<Test> GitPatch::oldVersionOf(const FileReport &file) const {
  auto oldPath = oldPaths_.find(file.name);
  if (oldPath == oldPaths_.end())
    return std::nullopt;
  std::string bytes = git(root_, "cat-file blob " + shellQuoted(base_ + ':' + oldPath->second));
  return editTest(file.test, std::make_shared<Text>(std::move(bytes)));
}

std::function<bool(std::string_view, uint32_t)> GitPatch::interestIn(const FileReport &file) const {
  std::optional<Test> old = oldVersionOf(file);
  if (!old)
    return nullptr;
  return [&file, old = std::move(*old), text = std::shared_ptr<const Text>(),
          origins = std::vector<uint32_t>()](std::string_view code, uint32_t line) mutable {
    if (std::exchange(text, file.test.text) != file.test.text)
      origins = lineOrigins(*old.text, *text);
    return origins.at(line) == DiffStep::absent || concernsWholeTest(code, old, file.test);
  };
}

void GitPatch::narrow(FileReport &file) const {
  std::optional<Test> old = file.report.diagnostics.empty() ? std::nullopt : oldVersionOf(file);
  if (!old)
    return;
  std::vector<uint32_t> origins = lineOrigins(*old->text, *file.test.text);
  std::set<FindingKey> before = findingsOfText(*old), now;
  if (file.joined.run)
    now = findingsOfText(file.test);

  std::erase_if(file.report.diagnostics, [&](const Diagnostic &diagnostic) {
    bool explainsVerdict = file.joined.run && diagnostic.severity == Severity::Error;
    if (explainsVerdict || concernsNewLine(diagnostic, origins))
      return false;
    uint32_t line = diagnostic.range.start.line;
    if (!file.joined.run || now.contains({diagnostic.code, diagnostic.severity, line}))
      return before.contains({diagnostic.code, diagnostic.severity, origins.at(line)});
    return !concernsWholeTest(diagnostic.code, *old, file.test);
  });
}

} // namespace filecheck
