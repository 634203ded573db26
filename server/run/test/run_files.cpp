#include "server/run/test/run_files.h"

#include "core/script/implied_script.h"
#include "core/script/spelled_calls.h"
#include "core/text/characters.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <cstring>
#include <fnmatch.h>

namespace filecheck {
namespace {

constexpr size_t maxRunFiles = 32;
constexpr size_t maxSearchedBytes = 512 * limits::megabyte;

uint64_t identityOf(const RunFile &runFile, const Text &text, const Settings &settings) {
  Hasher hasher;
  hasher.add(runFile.script->identity());
  for (const auto &[name, value] : settings.substitutions)
    hasher.add(name, value);
  // A script that is half typed is as dangerous as a RUN line that is.
  if (runFile.calls->executesTest)
    for (uint32_t line = 0; line < text.lineCount(); ++line)
      if (std::string_view code = trim(text.line(line)); !code.empty() && code[0] != '#')
        hasher.add(text.line(line));
  return hasher.value();
}

RunFile makeRunFile(const Test &test, const std::string &path, std::shared_ptr<const Script> script,
                    std::shared_ptr<const Text> foreignText) {
  auto calls = findSpelledCalls(*script, builtinSubstitutions(test.settings->substitutions), path,
                                foreignText != nullptr);
  RunFile runFile{path, std::move(script), std::make_shared<SpelledCalls>(std::move(calls)),
                  std::move(foreignText)};
  runFile.identity = identityOf(runFile, runFile.text ? *runFile.text : *test.text, *test.settings);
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

bool contains(std::string_view bytes, std::string_view word) {
  return ::memmem(bytes.data(), bytes.size(), word.data(), word.size()) != nullptr;
}

} // namespace

bool hasRunLines(const Script &script, const Text &text) {
  return std::ranges::any_of(script.lines, [&](const ScriptLine &line) {
    std::string_view before = text.line(line.start.line).substr(0, line.start.column);
    return line.keyword == Keyword::Run && (before.empty() || !isWordCharacter(before.back())) &&
           (trim(before) == "\"\"\"" || before.find_first_of("\"'`") == std::string_view::npos);
  });
}

const std::string *commandFor(const Test &test) {
  for (const auto &[pattern, command] : test.settings->commands)
    if (::fnmatch(("*/" + pattern).c_str(), test.path.c_str(), 0) == 0)
      return &command;
  return nullptr;
}

std::optional<RunFile> ownRunFile(const Test &test) {
  if (hasRunLines(*test.script, *test.text))
    return makeRunFile(test, test.path, test.script, nullptr);
  const std::string *command = commandFor(test);
  bool rustc = test.path.ends_with(".rs") && isRustcTest(*test.text);
  if (!rustc && !(command && mayHoldChecks(*test.text)))
    return std::nullopt;
  auto script = std::make_shared<Script>(impliedScript(*test.text, command ? *command : "", rustc));
  return makeRunFile(test, test.path, std::move(script), nullptr);
}

std::vector<RunFile> findRunFiles(const Test &test, std::vector<Stamp> &sources) {
  std::vector<RunFile> runFiles;
  if (test.path.empty() || !mayHoldChecks(*test.text))
    return runFiles;
  std::vector<std::string> folders{folderOf(test.path)};
  if (size_t inputs = test.path.rfind("/Inputs/"); inputs != std::string::npos && inputs > 0)
    folders.push_back(test.path.substr(0, inputs));

  std::string_view name = baseName(test.path);
  size_t searched = 0;
  for (const std::string &folder : folders) {
    for (const std::string &entry : listFolder(folder)) {
      std::string path = resolvePath(folder, entry);
      // Editors' backups hold the same RUN lines.
      if (path == test.path || entry[0] == '.' || entry[0] == '#' || entry.ends_with('~') ||
          entry.ends_with(".orig") || runFiles.size() == maxRunFiles || searched > maxSearchedBytes)
        continue;
      Stamp stamp = stampOf(path);
      std::string bytes = tryReadFile(path, limits::testFile).value_or("");
      searched += bytes.size();
      // `%s.expected` names a file without spelling it.
      bool derived = name.starts_with(entry) && !bytes.empty();
      if (!derived && !(contains(bytes, name) && contains(bytes, "RUN:")))
        continue;
      sources.push_back(std::move(stamp));
      auto text = std::make_shared<Text>(std::move(bytes));
      auto script = std::make_shared<Script>(parseScript(*text));
      if (!hasRunLines(*script, *text))
        continue;
      RunFile runFile = makeRunFile(test, path, std::move(script), std::move(text));
      if (std::ranges::count(runFile.calls->calls, test.path, &SpelledCall::checkFile) > 0)
        runFiles.push_back(std::move(runFile));
    }
  }
  return runFiles;
}

} // namespace filecheck
