#include "server/run/result/join.h"

#include "core/script/spelled_calls.h"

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

/// Gives the words that FileCheck really got the places where the RUN line spells them.
std::vector<Argument> locateWords(const std::vector<std::string> &words,
                                  const std::vector<Argument> &spelled) {
  std::vector<Argument> arguments(words.size());
  std::vector<bool> used(spelled.size());
  // Configs put their flags first, so equal words are paired from the end.
  for (bool exact : {true, false}) {
    for (size_t at = words.size(); at-- > 0;) {
      Argument &argument = arguments[at];
      argument.text = words[at];
      for (size_t from = spelled.size(); argument.origins.empty() && from-- > 0;) {
        const std::string &text = spelled[from].text;
        size_t head = std::min(text.find_first_of("=,"), text.size()) + 1;
        if (!used[from] &&
            (exact ? text == words[at] : words[at].starts_with(text.substr(0, head)))) {
          used[from] = true;
          argument.origins = sharedOrigins(spelled[from], words[at]);
          break;
        }
      }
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

void setArguments(Call &call, std::vector<Argument> arguments) {
  call.arguments = std::move(arguments);
  std::vector<std::string> words;
  words.reserve(call.arguments.size());
  for (const Argument &argument : call.arguments)
    words.push_back(argument.text);
  call.commandLine = parseCommandLine(words);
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

  CapturedByCommand capturedFor(const RunFile &runFile,
                                std::span<const Step *const> commands) const {
    CapturedByCommand placed;
    if (!joined_.run)
      return placed;
    // A command that was edited keeps its number, unless one that was not has taken it.
    std::map<uint32_t, uint32_t> owners;
    for (bool edited : {false, true}) {
      for (const CapturedCall &captured : joined_.run->calls) {
        const CommandId &id = captured.command;
        std::optional<uint32_t> found =
            id.runFile == runFile.path ? id.findIn(commands) : std::nullopt;
        uint32_t number = found.value_or(id.number);
        if (id.runFile == runFile.path && found.has_value() != edited && number < commands.size() &&
            owners.emplace(number, id.number).first->second == id.number)
          placed.emplace(number, &captured);
      }
    }
    return placed;
  }

  void joinRunFile(const RunFile &runFile) {
    std::vector<const Step *> commands = runFile.script->commands();
    CapturedByCommand waiting = capturedFor(runFile, commands);
    for (const SpelledCall &spelled : runFile.calls->calls) {
      auto [begin, end] = waiting.equal_range(spelled.command);
      auto found = std::find_if(
          begin, end, [&](auto &entry) { return entry.second->ordinal == spelled.ordinal; });
      const CapturedCall *captured = found == end ? nullptr : found->second;
      if (captured)
        waiting.erase(found);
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
      addCaptured({commandLocation(step, file), commandName(*runFile.script, step, file)},
                  *captured);
    }
  }

  void addCaptured(Call call, const CapturedCall &captured) {
    setArguments(call, locateWords(captured.words, call.arguments));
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
      setArguments(call, std::move(arguments));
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
