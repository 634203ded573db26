#include "core/script/spelled_calls.h"
#include "server/run/execute/intercept.h"
#include "server/run/execute/shell.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

// `not` comes in one package with FileCheck, which need not be installed. The braces keep bash's
// own report of a crash out of the command's output.
constexpr std::string_view notFunction = R"(hash not 2>/dev/null || not() {
  local crash= status
  if [ "$1" = --crash ]; then crash=1; shift; fi
  { "$@" 2>&18 18>&-; } 18>&2 2>/dev/null
  status=$?
  if [ $status -eq 127 ]; then return 127; fi
  if [ $status -gt 128 ] && [ $status -le 192 ]; then
    [ -n "$crash" ] || return $status
  else
    [ -z "$crash" ] && [ $status -ne 0 ]
  fi
})";

/// An assignment cannot stand before these.
bool isBashSyntax(std::string_view word) {
  for (const char *syntax : {"}", "fi", "done", "for", "case", "esac", "select", "function", "[["})
    if (word == syntax)
      return true;
  return word.find_first_of("()") != word.npos;
}

/// Whether `env -i` leaves no `PATH` on which the program would be found.
bool isOutOfReach(const Stage &stage, size_t program) {
  return std::ranges::count(std::span(stage.words).first(program), "-i", &Word::text) > 0 &&
         stage.words[program].text().find('/') == std::string::npos;
}

/// Whether bash's `!` before an earlier stage inverts the status of the last of `stages`.
bool isInvertedFromAfar(std::span<const Stage> stages) {
  size_t head = stages.size() - 1;
  while (head > 0 && stages[head - 1].next == "|")
    --head;
  std::span keywords = std::span(stages[head].words).first(invocationOf(stages[head]).start);
  return head + 1 < stages.size() && std::ranges::count(keywords, "!", &Word::text) % 2 == 1;
}

/// Puts stand-ins in, and before each stage an assignment that tells them how to behave.
std::string withStandIns(std::string command, StandIns &standIns) {
  std::vector<Stage> stages = parseShell(Spelled(command), Dialect::Bash);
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
        isOutOfReach(stage, invocation.program) ||
        ((intricate || stage.next == ")") && !findFileCheck(stage)))
      continue;
    for (size_t at = stage.words.size(); at-- > 0;)
      if (auto word = standInFor(stage, at, standIns))
        command.replace(stage.words[at].source.begin, stage.words[at].source.size(),
                        shellQuoted(*word));
    CaptureMode mode = modeOf(std::span(stages).subspan(index), standIns);
    if (mode != CaptureMode::Unrecorded && isInvertedFromAfar(std::span(stages).first(index + 1)))
      mode = invocation.negated ? CaptureMode::Live : CaptureMode::LiveNegated;
    command.insert(stage.words[invocation.start].source.begin,
                   fmt::format("{}={} ", capture_variable::mode, modeSetting(mode, index)));
  }
  return command;
}

Environment environmentFor(const Plan &plan, const StandIns &standIns) {
  Environment environment = plan.environment;
  environment["PATH"] = fmt::format("{}:{}", standIns.searchFolder(), environment["PATH"]);
  return environment;
}

class BashShell : public Shell {
public:
  BashShell(const Plan &plan, RunPaths &paths, StandIns &standIns)
      : plan_(plan), standIns_(standIns),
        bash_(paths.scratch(), paths.startFolder(), environmentFor(plan, standIns),
              fmt::format("{}\n{}", notFunction, plan.pipefail ? "set -o pipefail" : "")) {}

  CommandResult run(const std::string &command, const std::string &records, double seconds,
                    const std::stop_token &stop) override {
    std::string text = withStandIns(command, standIns_);
    // These braces are lit's. They make a final `;`, `&` or comment an error.
    if (plan_.lit && !command.empty())
      text = fmt::format("{{ {}; }}", text);
    return bash_.run(fmt::format("export {}={}; {}", capture_variable::folder, records, text),
                     seconds, stop);
  }

private:
  const Plan &plan_;
  StandIns &standIns_;
  Bash bash_;
};

} // namespace

std::unique_ptr<Shell> makeBashShell(const Plan &plan, RunPaths &paths, StandIns &standIns) {
  return std::make_unique<BashShell>(plan, paths, standIns);
}

} // namespace filecheck
