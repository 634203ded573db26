#include "core/script/spelled_calls.h"

#include "core/script/expand.h"
#include "core/script/file_history.h"
#include "core/script/unknown_substitutions.h"
#include "core/text/characters.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <set>

namespace filecheck {
namespace {

/// Each call costs a parse of the checks. The largest real test has about 500.
constexpr size_t maxCalls = 4096;
constexpr size_t maxStages = 50000;

bool mentionsFileCheck(std::string_view path) {
  return containsIgnoringCase(baseName(path), "filecheck");
}

bool takesValue(std::string_view flag) {
  return flag.starts_with('-') &&
         endsWithAny(flag, {"-prefix", "-prefixes", "-input-file", "-check-not"});
}

/// A config may substitute any word. These are no program's usual way to be called.
bool mayBeBareSubstitution(const Stage &stage, size_t program, bool isPiped) {
  const Word &word = stage.words[program];
  std::string_view name = word.text();
  if (word.dynamic || (std::ranges::any_of(name, isUpper) && std::ranges::none_of(name, isLower) &&
                       !contains(name, "/")))
    return true;
  return !isPiped && program + 1 == stage.words.size() && stage.redirections.empty() &&
         !isShellBuiltin(name) && std::ranges::all_of(name, isPrefixCharacter) &&
         !isOneOf(name, {"true", "false", "echo", "ls", "pwd"});
}

/// Whether the stage is told where to put its output, as a compiler is.
bool hasOutput(const Stage &stage) {
  return stage.next == "|" || std::ranges::any_of(stage.words, [](const Word &word) {
           return word.text() == "-o" ||
                  startsWithAny(word.text(), {"-o=", "-of=", "-od=", "-o-", "--output="});
         });
}

class CallFinder {
public:
  CallFinder(const Script &script, const std::string &path, bool foreign,
             const CallOptions &options)
      : script_(script), steps_(script.commands()), path_(path), file_(foreign ? path : ""),
        options_(options) {}

  void read(const Expansion &expansion) {
    FileHistory history;
    size_t stages = 0;
    bool isPiped = false;
    for (uint32_t number = 0; number < expansion.commands.size(); ++number) {
      for (const Stage &stage : parseShell(expansion.commands[number], Dialect::Bash)) {
        if (++stages > maxStages || result_.calls.size() == maxCalls) {
          result_.mayHideCalls = true;
          return;
        }
        if (auto program = findFileCheck(stage)) {
          add(callOf(stage, *program, number, history));
          executed_.record({});
        } else {
          history.record(stage);
          executed_.record(stage);
          noteOpaqueProgram(stage, isPiped);
        }
        isPiped = stage.next == "|";
      }
    }
  }

  SpelledCalls finish() {
    auto &calls = result_.calls;
    std::ranges::stable_sort(calls, {}, &SpelledCall::command);
    for (size_t at = 1; at < calls.size(); ++at)
      if (calls[at].command == calls[at - 1].command)
        calls[at].ordinal = calls[at - 1].ordinal + 1;
    result_.mayHideCalls |= !std::ranges::includes(producers_, unknownPrograms_);
    result_.executed = executed_.result();
    return std::move(result_);
  }

private:
  void add(SpelledCall found) {
    auto same = [&](const SpelledCall &known) {
      return known.command == found.command && known.call.location == found.call.location &&
             known.call.arguments == found.call.arguments;
    };
    if (std::ranges::none_of(result_.calls, same))
      result_.calls.push_back(std::move(found));
  }

  void noteOpaqueProgram(const Stage &stage, bool isPiped) {
    size_t at = invocationOf(stage).program;
    if (at == stage.words.size())
      return;
    const std::string &program = stage.words[at].text();
    for (const Word &word : std::span(stage.words).subspan(at + 1))
      result_.handsOnFileCheck |=
          isFileCheck(word.text()) || word.text().find("FileCheck ") != std::string::npos;
    bool interpreted = isInterpreter(program);
    result_.executesTest |= interpreted && at + 1 < stage.words.size() &&
                            stage.words[at + 1].text() == placeholder::test;
    result_.mayHideCalls |=
        stage.next != "|" &&
        (interpreted || program.starts_with(placeholder::folder) || program.ends_with(".sh") ||
         program.ends_with(".py") || mayBeBareSubstitution(stage, at, isPiped));
    if (leftoverSubstitution(stage.words[at], names_))
      (hasOutput(stage) ? producers_ : unknownPrograms_).insert(program);
  }

  Spelled withRealPaths(Spelled text) const {
    std::string_view name = baseName(path_);
    text.replace(placeholder::temporary, Spelled("%t"));
    text.replace(placeholder::name, Spelled(name));
    text.replace(placeholder::folder, Spelled(path_.substr(0, path_.rfind('/'))));
    return text;
  }

  /// Keeps the known prefixes of a list, and turns each other into a name that nothing spells.
  Spelled withValidPrefixes(const Spelled &word) const {
    const std::string &text = word.text();
    size_t begin = text.starts_with('-') ? text.find('=') + 1 : 0;
    Spelled result = word.slice(0, begin);
    while (begin < text.size()) {
      size_t end = std::min(text.find(',', begin), text.size());
      if (isValidPrefix(text.substr(begin, end - begin))) {
        result.append(word, begin, end);
      } else {
        std::string name = withRealPaths(word.slice(begin, end)).text();
        std::ranges::replace_if(name, std::not_fn(isPrefixCharacter), '_');
        result.append(name);
      }
      result.append(word, end, end + 1);
      begin = end + 1;
    }
    return result;
  }

  /// The arguments that can be known, with placeholders still in them.
  std::vector<Spelled> knownWords(std::span<const Word> words, bool &complete) const {
    std::vector<Spelled> known;
    for (const Word &word : words) {
      std::string_view previous = known.empty() ? "" : std::string_view(known.back().text());
      std::string_view flag = takesValue(previous) ? previous : word.text();
      flag = flag.substr(0, flag.find('='));
      bool isPlain = !word.dynamic && !leftoverSubstitution(word, names_);
      if (!isPlain && takesValue(flag) && flag.find("prefix") != std::string::npos) {
        known.push_back(withValidPrefixes(word.value));
        complete = false;
      } else if (isPlain || takesValue(flag) || (flag.starts_with("-D") && flag != word.text())) {
        known.push_back(word.value);
      } else {
        complete = false;
      }
    }
    return known;
  }

  SpelledCall callOf(const Stage &stage, size_t program, uint32_t number,
                     const FileHistory &history) const {
    SpelledCall found{number};
    Call &call = found.call;
    const Step &step = *steps_[number];
    const Word &name = stage.words[program];
    call.location = commandLocation(step, file_);
    // A definition serves many commands, so a call that one spells stays on its command.
    if (auto place = name.value.firstRange(); place && step.range.touches(place->start))
      call.location.range = *place;
    call.name = commandName(script_, step, file_);
    call.negated = invocationOf(stage).negated;
    bool wrapped = !isFileCheck(name.text());
    call.flagsComplete = (!wrapped || options_.hasPlainWrappers) && !setsOptions_;

    std::vector<Spelled> known =
        knownWords(std::span(stage.words).subspan(program + 1), call.flagsComplete);
    for (const Spelled &word : known) {
      Spelled real = withRealPaths(word);
      call.arguments.push_back({real.text(), real.origins(file_)});
    }
    call.commandLine =
        parseCommandLine(found.words(), PrintingFlags::Check,
                         options_.dialect ? *options_.dialect : dialectOfProgram(name.text()));
    if (wrapped)
      call.commandLine.error.reset(); // It may have flags of its own.

    if (const auto &checkFile = call.commandLine.checkFile) {
      // A wrapper's own flags may have values, which look like the check file.
      bool namesTest = wrapped && std::ranges::count(known, placeholder::test, &Spelled::text) > 0;
      FileHistory::Source source = history.trace(namesTest ? std::string(placeholder::test)
                                                           : known[checkFile->argument].text());
      if (source.file == placeholder::test)
        found.checkFile = path_;
      else if (!source.file.starts_with(placeholder::work))
        found.checkFile = normalPath(withRealPaths(Spelled(source.file)).text());
      found.part = source.part;
      found.leadingLines = source.leadingLines;
      found.rewritten = source.rewritten;
    }
    return found;
  }

  const Script &script_;
  std::vector<const Step *> steps_;
  std::string path_;
  std::string file_; ///< For locations.
  CallOptions options_;
  /// Programs that are unknown substitutions. One that produces output anywhere hides no call.
  std::set<std::string> unknownPrograms_, producers_;
  PercentNames names_ = percentNamesOf(script_);
  bool setsOptions_ = script_.mentions("FILECHECK_OPTS=");
  ExecutedTextFinder executed_{baseName(path_), script_.parts};
  SpelledCalls result_;
};

} // namespace

std::vector<std::string> SpelledCall::words() const {
  std::vector<std::string> result;
  result.reserve(call.arguments.size());
  for (const Argument &argument : call.arguments)
    result.push_back(argument.text);
  return result;
}

SpelledCalls findSpelledCalls(const Script &script, const std::vector<Substitution> &table,
                              const std::string &path, bool foreign, const CallOptions &options) {
  CallFinder finder(script, path, foreign, options);
  finder.read(expandScript(script, table, [](std::string_view) { return true; }));
  if (script.mentions("%if "))
    finder.read(expandScript(script, table, [](std::string_view) { return false; }));
  return finder.finish();
}

Location commandLocation(const Step &step, const std::string &file) {
  return {step.name.empty() ? step.text.trimmed().firstRange().value_or(step.range) : step.range,
          file};
}

std::string commandName(const Script &script, const Step &step, const std::string &file) {
  if (script.lines.empty() && !step.name.empty())
    return fmt::format("revision {}", step.name);
  if (script.lines.empty())
    return script.steps.size() == 1 ? "the command"
                                    : fmt::format("the test on line {}", step.range.start.line + 1);
  return fmt::format("RUN line {}{}{}", step.range.start.line + 1, file.empty() ? "" : " of ",
                     baseName(file));
}

std::optional<size_t> findFileCheck(const Stage &stage) {
  size_t at = invocationOf(stage).program;
  if (at + 1 < stage.words.size() && isInterpreter(stage.words[at].text()))
    ++at;
  if (at < stage.words.size() && mentionsFileCheck(stage.words[at].text()))
    return at;
  return std::nullopt;
}

bool isInterpreter(std::string_view path) {
  std::string_view name = baseName(path);
  return name == "sh" || name == "bash" || name == "perl" || name.starts_with("python");
}

bool isFileCheck(std::string_view path) {
  constexpr std::string_view stem = "FileCheck";
  std::string_view name = baseName(path);
  return name == "filecheck" ||
         (name.starts_with(stem) &&
          name.find_first_not_of("-.0123456789", stem.size()) == std::string_view::npos);
}

} // namespace filecheck
