#include "server/run/execute/intercept.h"

#include "core/script/spelled_calls.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Whether the script depends on nothing of a stage's FileCheck but that it succeeds.
bool onlySuccessMatters(std::span<const Stage> stages) {
  const Stage &own = stages.front();
  auto isSilent = [](const Redirection &redirection) {
    return redirection.operation.find('>') == std::string::npos ||
           redirection.operation.ends_with('&') || redirection.target.text() == "/dev/null";
  };
  auto goesOnOnlyAfterSuccess = [&](const Stage &stage) {
    return stage.next.empty() || stage.next == "&&" || (stage.next == "|" && &stage != &own);
  };
  return std::ranges::all_of(own.redirections, isSilent) &&
         std::ranges::all_of(stages, goesOnOnlyAfterSuccess);
}

/// Whether the stage runs a command that it is given as arguments.
bool isLauncher(const Stage &stage, size_t program) {
  std::string_view name = baseName(stage.words[program].text());
  return name == "eval" || name == "xargs" || name == "timeout" ||
         (isInterpreter(name) && std::ranges::count(stage.words, "-c", &Word::text) > 0);
}

} // namespace

CaptureMode modeOf(std::span<const Stage> stages, const StandIns &standIns) {
  const Stage &stage = stages.front();
  auto [start, program, negated] = invocationOf(stage);
  if (findFileCheck(stage) && onlySuccessMatters(stages))
    return negated ? CaptureMode::Fail : CaptureMode::Pass;
  if (program < stage.words.size() && !findFileCheck(stage) && !isLauncher(stage, program)) {
    const Word &word = stage.words[program];
    if (!word.dynamic && !isInterpreter(word.text()) && !standIns.isScript(word.text()))
      return CaptureMode::Unrecorded;
    // A script is taken for a wrapper, whose status is that of its call.
    if (!negated && onlySuccessMatters(stages))
      return CaptureMode::Pass;
  }
  return negated ? CaptureMode::LiveNegated : CaptureMode::Live;
}

std::string modeSetting(CaptureMode mode, size_t index) {
  return fmt::format("{}{}", static_cast<char>(mode), index);
}

std::optional<std::string> standInFor(const Stage &stage, size_t at, StandIns &standIns) {
  const Word &word = stage.words[at];
  if (word.dynamic || word.glob)
    return std::nullopt;
  size_t program = invocationOf(stage).program;
  std::optional<size_t> call = findFileCheck(stage);
  if (at == program || at == call)
    return standIns.forProgram(word.text());
  // A wrapper may be told FileCheck's path, and `sh -c` or `xargs` may run it.
  bool launches = program < at &&
                  ((call && !isFileCheck(stage.words[*call].text())) || isLauncher(stage, program));
  std::string text = launches ? standIns.within(word.text()) : word.text();
  return text == word.text() ? std::nullopt : std::optional(text);
}

} // namespace filecheck
