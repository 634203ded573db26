// The test's text is followed through files and pipes. It is executed if it arrives where a program
// is expected: as a command's first word, or at an interpreter that was given no other script.
//
//   RUN: split-file %s %t             %t/run.sh is made from the part run.sh
//   RUN: cat %t/run.sh | bash -e      it is bash's input, and bash has nothing else to run
//   RUN: python3 %S/gen.py %s         here the test is only data, for gen.py
//
// Flags need not be understood: an operand is another script only if it looks like one, so whatever
// is in doubt counts as executed.
#include "core/script/executed_text.h"

#include "core/script/paths.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <utility>

namespace filecheck {
namespace {

constexpr size_t maxFolderSize = 1024;

/// Also with a version, or by way of a substitution or a variable: `python3.11`, `%{python}`.
bool runsText(std::string_view word) {
  std::string_view name = baseName(word);
  name.remove_prefix(std::min(name.find_first_not_of("%${"), name.size()));
  name = name.substr(0, name.find_last_not_of("0123456789.-}") + 1);
  Words interpreters{"sh",    "ash",    "bash",  "dash", "ksh",    "zsh",   "csh",
                     "tcsh",  "fish",   "shell", "eval", "source", "xargs", "python",
                     "pypy",  "pytest", "perl",  "ruby", "lua",    "node",  "php",
                     "tclsh", "awk",    "gawk",  "make", "cmake",  "gdb",   "lldb"};
  return std::ranges::any_of(
      interpreters, [&](std::string_view known) { return equalIgnoringCase(name, known); });
}

bool copiesText(std::string_view name) {
  return isOneOf(name, {"cat", "cp", "mv", "ln", "install", "tee", "split-file"});
}

bool picksText(std::string_view name) {
  return isOneOf(name, {"sed", "grep", "head", "tail", "tr", "cut", "sort", "tac", "awk", "dd"});
}

bool continuesName(char c) { return isPrefixCharacter(c) || c == '.'; }

bool isPlainWord(std::string_view word) { return std::ranges::all_of(word, isShellSafe); }

} // namespace

ExecutedTextFinder::ExecutedTextFinder(std::string_view testName,
                                       const std::vector<FilePart> &parts)
    : parts_(parts), files_{{std::string(placeholder::test), {}},
                            {resolvePath(placeholder::folder, testName), {}}} {}

std::optional<ExecutedTextFinder::Flow> ExecutedTextFinder::flowInto(const Word &word) const {
  // A path may be the whole word, or stand in `if=%s`, `$(cat %s)` or a quoted command.
  std::string_view text = word.text();
  if (auto file = files_.find(resolvePath(folder_, text)); file != files_.end())
    return file->second;
  for (size_t at = text.find('/'); at != npos; at = text.find('/', at)) {
    std::string path(leading(text.substr(at), [](char c) { return continuesName(c) || c == '/'; }));
    if (auto file = files_.find(path); file != files_.end())
      return file->second;
    at += path.size();
  }
  return std::nullopt;
}

/// What an interpreter with these arguments would run, if that comes from the test.
std::optional<ExecutedTextFinder::Flow>
ExecutedTextFinder::programOf(std::span<const Word> arguments, std::optional<Flow> input) const {
  bool hasInlineCode =
      false; // It may run what it reads, but is hardly meant to run a tool's output.
  for (const Word &word : arguments) {
    const std::string &text = word.text();
    if (std::optional<Flow> flow = flowInto(word))
      return hasInlineCode && flow->compiled ? std::nullopt : flow;
    if (text.starts_with('-') || text.starts_with("/dev/"))
      continue;
    if (text.starts_with('%') ||
        (isPlainWord(text) && (contains(text, "/") || endsWithAny(text, {".py", ".sh", ".pl"}))))
      return std::nullopt;
    hasInlineCode |= !isPlainWord(text);
  }
  return input && hasInlineCode && input->compiled ? std::nullopt : input;
}

void ExecutedTextFinder::record(const Stage &stage) {
  std::optional<Flow> input = std::exchange(piped_, std::nullopt);
  for (const Redirection &redirection : stage.redirections)
    if (contains(redirection.operation, "<"))
      input = flowInto(redirection.target);
  std::span<const Word> words = std::span(stage.words).subspan(invocationOf(stage).program);
  if (words.empty()) {
    piped_ = stage.next.empty() ? std::nullopt : input; // It passes a parenthesis.
    return;
  }
  if (words[0].text() == "cd" && words.size() == 2)
    folder_ = resolvePath(folder_, words[1].text()).substr(0, maxFolderSize);

  // To compile a test and run the result is what tests are for, and is not held.
  std::optional<Flow> executed = flowInto(words[0]);
  if (executed && executed->compiled)
    executed.reset();
  // A launcher such as `timeout 5` may come first.
  auto interpreter = std::ranges::find_if(words, runsText, &Word::text);
  if (words[0].text() == ".")
    interpreter = words.begin();
  if (!executed && interpreter != words.end())
    executed = programOf({interpreter + 1, words.end()}, input);
  if (executed) {
    result_.parts.insert(executed->part);
    result_.filtered |= executed->filtered;
  }

  for (const Word &word : words.subspan(1))
    input = input ? input : flowInto(word);
  if (input)
    recordOutputs(stage, words, *input);
}

void ExecutedTextFinder::recordOutputs(const Stage &stage, std::span<const Word> words, Flow flow) {
  std::string_view name = baseName(words[0].text());
  flow.filtered |= !copiesText(name);
  flow.compiled |= !copiesText(name) && !picksText(name);
  auto written = [&](std::string_view path) { files_.emplace(resolvePath(folder_, path), flow); };

  if (stage.next == "|" || stage.next == ")")
    piped_ = flow;
  for (const Redirection &redirection : stage.redirections)
    if (redirection.operation.ends_with('>') && !redirection.target.text().starts_with("/dev/"))
      written(redirection.target.text());
  for (size_t at = 1; at + 1 < words.size(); ++at)
    if (words[at].text() == "-o")
      written(words[at + 1].text());
  if (!copiesText(name) || name == "cat" || words.size() < 2)
    return;
  const std::string &target = words.back().text();
  if (name == "split-file") {
    for (const FilePart &part : parts_) {
      flow.part = part.name;
      written(fmt::format("{}/{}", target, part.name));
    }
    return;
  }
  written(target);
  for (const Word &source : words.first(words.size() - 1))
    if (flowInto(source))
      written(fmt::format("{}/{}", target, baseName(source.text())));
}

} // namespace filecheck
