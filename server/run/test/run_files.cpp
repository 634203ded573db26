#include "server/run/test/run_files.h"

#include "core/script/compiletest.h"
#include "core/script/implied_script.h"
#include "core/script/spelled_calls.h"
#include "core/text/substrings.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/limits.h"
#include "server/run/test/identity.h"

#include <algorithm>
#include <fnmatch.h>

namespace filecheck {
namespace {

constexpr size_t maxRunFiles = 32;
constexpr size_t maxSearchedBytes = 512 * limits::megabyte;

RunFile makeRunFile(const Test &test, const std::string &path, std::shared_ptr<const Script> script,
                    std::shared_ptr<const Text> foreignText) {
  RunFile runFile{path, std::move(script), nullptr, std::move(foreignText)};
  runFile.calls =
      std::make_shared<SpelledCalls>(spelledCallsOf(test, runFile, test.settings->substitutions));
  identify(runFile, runFile.text ? *runFile.text : *test.text, *test.settings);
  return runFile;
}

/// Whether a line starts, after its comment marker, with a word such as `CHECK:` or `X86-NEXT:`.
/// It spares ordinary source files the search of their folder.
bool mayHoldChecks(const Text &text) {
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    std::string_view word = line.substr(std::ranges::find_if(line, isAlphanumeric) - line.begin());
    size_t size = std::ranges::find_if_not(word, isPrefixCharacter) - word.begin();
    if (size == word.size() || word[size] != ':' || word.substr(size).starts_with("::"))
      continue;
    word = word.substr(0, size);
    bool remark = word == "TODO" || word == "FIXME" || word == "NOTE" || word == "XXX";
    if (isUpper(word[0]) && (size == 1 || !isLower(word[1])) && !remark &&
        !word.starts_with("SPDX"))
      return true;
  }
  return false;
}

bool endsName(char c) { return contains(" \t\r/\\\"'=,;|&<>(){}", {&c, 1}); }

bool hasPath(const Test &test, const std::string &pattern) {
  return ::fnmatch(("*/" + pattern).c_str(), test.path.c_str(), 0) == 0;
}

} // namespace

bool isBackup(std::string_view name) {
  return startsWithAny(name, {".", "#"}) || endsWithAny(name, {"~", ".orig"});
}

bool hasRunLines(const Script &script, const Text &text) {
  return std::ranges::any_of(script.lines, [&](const ScriptLine &line) {
    std::string_view before = text.line(line.start.line).substr(0, line.start.column);
    return line.keyword == Keyword::Run && (before.empty() || !isWordCharacter(before.back())) &&
           (trim(before) == "\"\"\"" || before.find_first_of("\"'`") == std::string_view::npos);
  });
}

SpelledCalls spelledCallsOf(const Test &test, const RunFile &runFile,
                            const Settings::Table &substitutions) {
  return findSpelledCalls(*runFile.script, builtinSubstitutions(substitutions), runFile.path,
                          runFile.text != nullptr,
                          {test.settings->dialect, test.settings->hasPlainWrappers});
}

const HeaderFormat *headerFormatFor(const Test &test) {
  for (std::span<const HeaderFormat> formats :
       {std::span(test.settings->headers), shippedHeaderFormats()})
    for (const HeaderFormat &format : formats)
      if (hasPath(test, format.files))
        return &format;
  return nullptr;
}

const std::string *commandFor(const Test &test) {
  for (const auto &[pattern, command] : test.settings->commands)
    if (hasPath(test, pattern))
      return &command;
  return nullptr;
}

std::optional<RunFile> ownRunFile(const Test &test) {
  if (hasRunLines(*test.script, *test.text))
    return makeRunFile(test, test.path, test.script, nullptr);
  const std::string *command = commandFor(test);
  const HeaderFormat *format = headerFormatFor(test);
  Header header =
      format ? readHeader(*test.text, *format, compiletest::isInSuite(test.path)) : Header();
  if (header.calls.empty() && !(command && mayHoldChecks(*test.text)))
    return std::nullopt;
  auto script = std::make_shared<Script>(
      impliedScript(*test.text, test.path, std::move(header), command ? *command : ""));
  return makeRunFile(test, test.path, std::move(script), nullptr);
}

RunFileFinder::Folder &RunFileFinder::indexOf(const std::string &path) {
  auto [entry, isNew] = folders_.try_emplace(path);
  Folder &folder = entry->second;
  size_t searched = 0;
  for (const std::string &name : isNew ? listFolder(path) : std::vector<std::string>()) {
    if (isBackup(name) || searched > maxSearchedBytes)
      continue;
    std::string bytes = tryReadFile(resolvePath(path, name), limits::testFile).value_or("");
    searched += bytes.size();
    folder.names.insert(name);
    if (!contains(bytes, "RUN:"))
      continue;
    Text text(std::move(bytes));
    for (const ScriptLine &line : parseScript(text).lines)
      for (std::string_view rest = line.text; !rest.empty();) {
        std::string_view word = leading(rest, [](char c) { return !endsName(c); });
        if (!word.empty())
          folder.mentions[hashOf(word)].insert(name);
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
      }
  }
  return folder;
}

const RunFileFinder::Candidate &RunFileFinder::read(Folder &folder, const std::string &path,
                                                    const Test &test) {
  auto [entry, isNew] = folder.candidates.try_emplace({path, test.settings->runHash()});
  if (isNew) {
    entry->second.stamp = stampOf(path);
    auto text = std::make_shared<Text>(tryReadFile(path, limits::testFile).value_or(""));
    auto script = std::make_shared<Script>(parseScript(*text, test.settings->hasEarlyLit()));
    if (hasRunLines(*script, *text))
      entry->second.runFile = makeRunFile(test, path, std::move(script), std::move(text));
  }
  return entry->second;
}

std::vector<RunFile> RunFileFinder::find(const Test &test, std::vector<Stamp> &sources) {
  std::vector<RunFile> runFiles;
  if (test.path.empty() || !mayHoldChecks(*test.text))
    return runFiles;
  std::vector<std::string> paths{folderOf(test.path)};
  if (size_t inputs = test.path.rfind("/Inputs/"); inputs != std::string::npos && inputs > 0)
    paths.push_back(test.path.substr(0, inputs));
  // Files come folder by folder, and only those above this one can come again.
  std::erase_if(folders_, [&](const auto &folder) { return !isWithin(test.path, folder.first); });

  std::string_view name = baseName(test.path);
  for (const std::string &path : paths) {
    Folder &folder = indexOf(path);
    std::set<std::string> entries =
        folder.mentions[hashOf(trailing(name, [](char c) { return !endsName(c); }))];
    // `%s.expected` names a file without spelling it.
    for (size_t size = 1; size <= name.size(); ++size)
      if (std::string start(name.substr(0, size)); folder.names.contains(start))
        entries.insert(std::move(start));
    for (const std::string &entry : entries) {
      std::string other = resolvePath(path, entry);
      if (other == test.path || runFiles.size() == maxRunFiles)
        continue;
      const auto &[stamp, runFile] = read(folder, other, test);
      sources.push_back(stamp);
      if (runFile && std::ranges::count(runFile->calls->calls, test.path, &SpelledCall::checkFile))
        runFiles.push_back(*runFile);
    }
  }
  return runFiles;
}

} // namespace filecheck
