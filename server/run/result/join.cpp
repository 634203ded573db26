// The RUN lines say which calls there are now, and the last run says what they really got:
//
//   spelled    FileCheck %s --check-prefix=NEW
//   captured   --allow-unused-prefixes t.ll --check-prefix=OLD    and an output
//   joined     --allow-unused-prefixes t.ll --check-prefix=NEW    with that output, marked stale
//
// The two are paired by command, and then by their order in it. An unedited call takes the words
// that were captured. An edited one keeps its own, after any that a config put first.
#include "server/run/result/join.h"

#include "core/script/spelled_calls.h"
#include "server/run/test/run_files.h"

#include <algorithm>
#include <map>

namespace filecheck {
namespace {

/// The origins of the bytes that `word` shares with the start of `spelled`.
std::vector<Argument::Origin> sharedOrigins(const Argument &spelled, const std::string &word) {
  size_t shared = std::ranges::mismatch(spelled.text, word).in2 - word.begin();
  std::vector<Argument::Origin> origins;
  for (Argument::Origin origin : spelled.origins) {
    Range &range = origin.location.range;
    if (origin.offset >= shared)
      break;
    range.end.column =
        std::min<size_t>(range.end.column, range.start.column + shared - origin.offset);
    origins.push_back(std::move(origin));
  }
  return origins;
}

bool isSameWord(const std::string &spelled, const std::string &word) { return spelled == word; }

bool isSameFlag(const std::string &spelled, const std::string &word) {
  return word.starts_with(
      spelled.substr(0, std::min(spelled.find_first_of("=,"), spelled.size()) + 1));
}

/// Gives the words that FileCheck really got the places where the RUN line spells them.
std::vector<Argument> locateWords(const std::vector<std::string> &words,
                                  std::vector<Argument> unpaired) {
  std::vector<Argument> arguments(words.size());
  // Configs put their flags first, so words are paired from the end.
  std::ranges::reverse(unpaired);
  for (auto isSame : {isSameWord, isSameFlag}) {
    for (size_t at = words.size(); at-- > 0;) {
      auto spelled =
          std::ranges::find_if(unpaired, [&](auto &a) { return isSame(a.text, words[at]); });
      if (arguments[at].origins.empty() && spelled != unpaired.end()) {
        arguments[at].origins = sharedOrigins(*spelled, words[at]);
        unpaired.erase(spelled);
      }
      arguments[at].text = words[at];
    }
  }
  return arguments;
}

/// The flags that the run got from elsewhere than the RUN line: a config, say.
std::vector<Argument> addedFlags(const CapturedCall &captured) {
  std::vector<Argument> added;
  for (const std::string &word : captured.words) {
    // They come before the first word of the line.
    if (std::ranges::count(captured.spelledWords, word) > 0)
      break;
    added.push_back({word});
  }
  return added.size() == captured.words.size() ? std::vector<Argument>() : added;
}

/// The dialect of the program that ran counts for more than the one that the call assumed.
void setArguments(Call &call, std::vector<Argument> arguments, const CapturedCall &captured) {
  call.arguments = std::move(arguments);
  std::vector<std::string> words;
  words.reserve(call.arguments.size());
  for (const Argument &argument : call.arguments)
    words.push_back(argument.text);
  const CheckDialect *known = dialectNamed(captured.dialect);
  call.commandLine =
      parseCommandLine(words, PrintingFlags::Check, known ? *known : *call.flags().dialect);
}

class Joiner {
public:
  Joiner(const Test &test, std::shared_ptr<const Run> run, bool outdated) : test_(test) {
    joined_.run = std::move(run);
    joined_.stale = outdated_ = joined_.run && (outdated || joined_.run->identity != test.identity);
  }

  JoinedCalls join() {
    for (const RunFile &runFile : test_.runFiles)
      joinRunFile(runFile);
    return std::move(joined_);
  }

private:
  using CapturedByCommand = std::multimap<uint32_t, const CapturedCall *>;

  /// By the number that their command has now.
  CapturedByCommand capturedFor(const RunFile &runFile,
                                std::span<const Step *const> commands) const {
    CapturedByCommand placed, edited;
    auto place = [&](uint32_t number, const CapturedCall *captured) {
      auto holder = placed.find(number);
      bool isFree =
          holder == placed.end() || holder->second->command.number == captured->command.number;
      if (isFree && number < commands.size())
        placed.emplace(number, captured);
    };
    for (const CapturedCall &captured :
         joined_.run ? std::span(joined_.run->calls) : std::span<const CapturedCall>()) {
      if (captured.command.runFile != runFile.path)
        continue;
      if (std::optional<uint32_t> number = captured.command.findIn(commands))
        place(*number, &captured);
      else
        edited.emplace(captured.command.number, &captured);
    }
    // A command that was edited keeps its number, unless one that was not has taken it.
    for (auto [number, captured] : edited)
      place(number, captured);
    return placed;
  }

  void joinRunFile(const RunFile &runFile) {
    std::vector<const Step *> commands = runFile.script->commands();
    CapturedByCommand waiting = capturedFor(runFile, commands);
    std::optional<SpelledCalls> resolved = resolveUnrun(runFile, waiting);
    for (const SpelledCall &spelled : (resolved ? *resolved : *runFile.calls).calls) {
      const CapturedCall *captured = takePartner(spelled, waiting);
      if (captured && captured->spelledWords == spelled.words())
        addCaptured(spelled.call, *captured);
      else if (spelled.checkFile == test_.path)
        addSpelled(spelled, captured);
    }
    // These came out of a substitution, a script or a loop.
    for (auto [number, captured] : waiting) {
      const Step &step = *commands[number];
      if (captured->ordinal || captured->command.text != step.text.text())
        continue;
      std::string file = runFile.text ? runFile.path : "";
      Call call{commandLocation(step, file), commandName(*runFile.script, step, file)};
      if (test_.settings->dialect)
        call.commandLine.flags.dialect = test_.settings->dialect;
      addCaptured(std::move(call), *captured);
    }
  }

  /// The calls, with those of each command that captured none as the config's substitutions spell
  /// them. Absent if that can change nothing.
  std::optional<SpelledCalls> resolveUnrun(const RunFile &runFile,
                                           const CapturedByCommand &captured) {
    const SpelledCalls &own = *runFile.calls;
    const Run *run = joined_.run.get();
    bool ranWhole =
        run && run->state == Run::State::Finished && run->problems.empty() && !outdated_;
    auto isOpen = [&](const SpelledCall &spelled) {
      return !spelled.call.flagsComplete && !captured.contains(spelled.command);
    };
    if (!run || run->substitutions.empty() || ranWhole ||
        (!own.mayHideCalls && std::ranges::none_of(own.calls, isOpen))) {
      joined_.mayHideCalls |= own.mayHideCalls && (!ranWhole || run->readsChecks);
      return std::nullopt;
    }
    Settings::Table table = test_.settings->substitutions;
    table.insert(table.end(), run->substitutions.begin(), run->substitutions.end());
    SpelledCalls resolved = spelledCallsOf(test_, runFile, table);
    joined_.mayHideCalls |= resolved.mayHideCalls || resolved.handsOnFileCheck;
    auto wasCaptured = [&](const SpelledCall &spelled) {
      return captured.contains(spelled.command);
    };
    std::erase_if(resolved.calls, wasCaptured);
    std::ranges::copy_if(own.calls, std::back_inserter(resolved.calls), wasCaptured);
    std::ranges::stable_sort(resolved.calls, {}, &SpelledCall::command);
    return resolved;
  }

  static const CapturedCall *takePartner(const SpelledCall &spelled, CapturedByCommand &waiting) {
    for (auto [entry, end] = waiting.equal_range(spelled.command); entry != end; ++entry)
      if (entry->second->ordinal == spelled.ordinal)
        return waiting.extract(entry).mapped();
    return nullptr;
  }

  void addCaptured(Call call, const CapturedCall &captured) {
    setArguments(call, locateWords(captured.words, call.arguments), captured);
    call.flagsConfirmed = captured.confirmed;
    call.flagsComplete = true;
    call.negated = captured.negated;
    add(std::move(call), captured.part, captured.leadingLines, &captured);
  }

  void addSpelled(const SpelledCall &spelled, const CapturedCall *captured) {
    Call call = spelled.call;
    call.flagsComplete &= !spelled.rewritten;
    if (captured && call.flagsComplete) {
      std::vector<Argument> arguments = addedFlags(*captured);
      arguments.insert(arguments.end(), call.arguments.begin(), call.arguments.end());
      setArguments(call, std::move(arguments), *captured);
    }
    add(std::move(call), spelled.part, spelled.leadingLines, captured);
  }

  void add(Call call, const std::string &partName, bool leadingLines,
           const CapturedCall *captured) {
    if (!partName.empty()) {
      const std::vector<FilePart> &parts = test_.script->parts;
      auto part = std::ranges::find(parts, partName, &FilePart::name);
      if (part == parts.end())
        return;
      call.checkLines = part->checkLines(leadingLines);
    }
    bool stale = captured && (outdated_ || captured->stale);
    joined_.stale |= stale;
    joined_.calls.push_back(std::move(call));
    joined_.outputs.push_back({captured ? captured->output : nullptr, stale});
    joined_.captured.push_back(captured);
  }

  const Test &test_;
  JoinedCalls joined_;
  bool outdated_ = false;
};

} // namespace

JoinedCalls joinCalls(const Test &test, std::shared_ptr<const Run> run, bool outdated) {
  return Joiner(test, std::move(run), outdated).join();
}

} // namespace filecheck
