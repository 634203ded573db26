#include "server/run/execute/translate.h"

#include "core/script/spelled_calls.h"
#include "server/run/execute/intercept.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

// `not`. The braces keep bash's own report of a crash out of the command's output.
constexpr std::string_view notFunction = R"(__not() {
  local crash= status
  if [ "$1" = --crash ]; then
    if type -P not >/dev/null; then command not "$@"; return; fi
    crash=1; shift
  fi
  { "$@" 2>&18 18>&-; } 18>&2 2>/dev/null
  status=$?
  if [ $status -eq 127 ]; then return 127; fi
  if [ $status -gt 128 ] && [ $status -le 192 ]; then
    [ -n "$crash$__not_accepts_crash" ] || return $status
  else
    [ -z "$crash" ] && [ $status -ne 0 ]
  fi
}
)";

struct Rejection {
  std::string reason;
};

/// An assignment cannot stand before these.
bool isBashSyntax(std::string_view word) {
  for (const char *syntax : {"}", "fi", "done", "for", "case", "esac", "select", "function", "[["})
    if (word == syntax)
      return true;
  return word.find_first_of("()") != word.npos;
}

std::string rewriteForBash(std::string command, std::span<const Stage> stages, StandIns &standIns) {
  // Within these, what looks like a stage may be none.
  bool intricate = std::ranges::any_of(stages, [](const Stage &stage) {
    return std::ranges::any_of(stage.words, [](const Word &word) {
      return !word.quoted && (word.text() == "esac" || word.text() == "]]");
    });
  });
  // From the right, so that the positions of the words that are left stay true.
  for (size_t index = stages.size(); index-- > 0;) {
    const Stage &stage = stages[index];
    Invocation invocation = invocationOf(stage);
    if (invocation.program == stage.words.size() ||
        isBashSyntax(stage.words[invocation.start].text()) ||
        ((intricate || stage.next == ")") && !findFileCheck(stage)))
      continue;
    for (size_t at = stage.words.size(); at-- > 0;)
      if (auto word = standInFor(stage, at, standIns))
        command.replace(stage.words[at].source.begin, stage.words[at].source.size(),
                        shellQuoted(*word));
    command.insert(stage.words[invocation.start].source.begin,
                   modeAssignment(stages, index, standIns));
  }
  return command;
}

class InternalStage {
public:
  InternalStage(const Stage &stage, StandIns &standIns) : stage_(stage), standIns_(standIns) {}

  std::string render(const std::string &assignment) {
    const std::vector<Word> &words = stage_.words;
    std::string negations, changes; // The system's `env` takes flags only before variables.
    size_t at = 0;
    for (bool inEnv = false; at + 1 < words.size(); ++at) {
      const std::string &word = words[at].text();
      if (word == "not" || word == "!")
        negations += " __not";
      else if (word == "--crash" && negations.ends_with("__not"))
        negations += " --crash";
      else if (word == "env")
        inEnv = true;
      else if (inEnv && word == "-i")
        changes += " env -i";
      else if (inEnv && word == "-u")
        changes += " env -u " + argument(words[++at]);
      else if (inEnv && word.find('=') != word.npos)
        changes += (changes.empty() ? " env " : " ") + argument(words[at]);
      else
        break;
    }
    std::string text = assignment + negations + changes;
    for (; at < words.size(); ++at) {
      std::optional<std::string> standIn = standInFor(stage_, at, standIns_);
      text += ' ' + (standIn ? shellQuoted(*standIn) : argument(words[at]));
    }
    for (const Redirection &redirection : stage_.redirections)
      text += ' ' + render(redirection);
    return setup_.empty() ? text : fmt::format("{{ {}{}; }}", setup_, text);
  }

private:
  std::string argument(const Word &word) {
    constexpr std::string_view readFile = "%{readfile:";
    std::string_view text = word.text();
    if (word.glob)
      return matchesOf(text);
    std::string result;
    for (size_t at = 0, end = 0;
         (at = text.find(readFile)) != text.npos && (end = text.find('}', at)) != text.npos;) {
      std::string_view path = text.substr(at + readFile.size(), end - at - readFile.size());
      result += fmt::format("{}\"$(cat {})\"", shellQuoted(text.substr(0, at)), shellQuoted(path));
      text.remove_prefix(end + 1);
    }
    return result + shellQuoted(text);
  }

  /// Absolute paths, or the pattern itself if nothing matches.
  std::string matchesOf(std::string_view pattern) {
    std::string name = fmt::format("__paths{}", setup_.size());
    setup_ += fmt::format("{}=({}", name, pattern.starts_with('/') ? "" : "\"$PWD\"/");
    for (char c : pattern)
      setup_ += isShellSafe(c) || c == '*' || c == '?' || c == '[' || c == ']'
                    ? std::string(1, c)
                    : shellQuoted({&c, 1});
    setup_ += fmt::format("); [ -e \"${}\" ] || {}=({}); ", name, name, shellQuoted(pattern));
    return fmt::format("\"${{{}[@]}}\"", name);
  }

  std::string render(const Redirection &redirection) {
    const auto &[operation, target] = redirection;

    if (operation == "2>&" && target.text() == "1")
      return "2>&1";
    for (const char *known : {"<", ">", ">>", "2>", "2>>", "&>"})
      if (operation == known)
        return fmt::format("{} {}", operation, argument(target));
    if (operation == ">&")
      return "&> " + argument(target);
    throw Rejection{fmt::format("it has no redirection `{}`", operation)};
  }

  const Stage &stage_;
  StandIns &standIns_;
  std::string setup_;
};

std::string renderInternal(std::span<const Stage> stages, StandIns &standIns) {
  std::string command;
  for (size_t index = 0; index < stages.size(); ++index) {
    const Stage &stage = stages[index];
    if (stage.next == "&")
      throw Rejection{"it has no operator `&`"};

    command += fmt::format(
        "{} {} ", InternalStage(stage, standIns).render(modeAssignment(stages, index, standIns)),
        stage.next);
  }
  return command;
}

} // namespace

std::string shellPrelude(const Plan &plan) {
  std::string prelude(notFunction);
  if (plan.configuration->pipefail)
    prelude += "set -o pipefail\n";
  if (plan.dialect == Dialect::Internal)
    prelude += "__not_accepts_crash=1\n";
  // `not` comes in one package with FileCheck, which need not be installed.
  return prelude + "hash not 2>/dev/null || not() { __not \"$@\"; }";
}

std::string translate(const std::string &command, Dialect dialect, StandIns &standIns) {
  std::vector<Stage> stages = parseShell(Spelled(command), dialect);
  if (dialect == Dialect::Bash)
    return rewriteForBash(command, stages, standIns);
  try {
    return command.empty() ? ":" : renderInternal(stages, standIns);
  } catch (const Rejection &rejection) {
    return fmt::format("echo {} >&2; false",
                       shellQuoted("lit's shell rejects this: " + rejection.reason));
  }
}

} // namespace filecheck
