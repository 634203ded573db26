#include "server/run/execute/problems.h"

#include "core/diagnose.h"
#include "core/script/spelled_calls.h"
#include "core/script/unknown_substitutions.h"
#include "server/run/system/limits.h"
#include "server/run/system/printable.h"

#include <algorithm>
#include <csignal>
#include <fmt/format.h>
#include <utility>

namespace filecheck {
namespace {

constexpr int notFoundStatus = 127;
constexpr int signalBase = 128;
constexpr int lastSignal = 64;
constexpr size_t maxNotes = 10;

RunProblem errorOf(std::string code, std::string message, std::string culprit = {}) {
  return {.code = std::move(code), .message = std::move(message), .culprit = std::move(culprit)};
}

std::string programOf(const Stage &stage) {
  size_t at = invocationOf(stage).program;
  return at < stage.words.size() ? stage.words[at].text() : "";
}

bool isMissing(const std::string &program, const Plan &plan) {
  if (program.empty() || isFileCheck(program) || isShellBuiltin(program))
    return false;
  bool isRelative = program.find('/') != std::string::npos && !program.starts_with('/');
  return !isRelative && findProgram(program, plan.configuration->searchPath()).empty();
}

/// Returns whether `text` was one of the program's arguments.
bool dropArgument(Stage &stage, const std::string &text) {
  auto argument = std::ranges::find(stage.words, text, &Word::text);
  if (argument == stage.words.end() ||
      std::cmp_less_equal(argument - stage.words.begin(), invocationOf(stage).program))
    return false;
  stage.words.erase(argument);
  return true;
}

/// The stage that failed, with its status. It is known only when the command is one pipeline.
std::pair<const Stage *, int> failedStage(const std::vector<Stage> &stages,
                                          const CommandResult &result) {
  bool onePipeline =
      std::ranges::all_of(stages, [](const Stage &s) { return s.next.empty() || s.next == "|"; });
  if (!onePipeline || result.pipeline.size() != stages.size())
    return {nullptr, result.status};
  // A broken pipe is the effect of a later failure.
  auto failed = std::ranges::find_if(
      result.pipeline, [](int status) { return status != 0 && status != signalBase + SIGPIPE; });
  if (failed == result.pipeline.end())
    return {nullptr, result.status};
  return {&stages[failed - result.pipeline.begin()], *failed};
}

std::string describeStatus(int status) {
  if (status <= signalBase || status > signalBase + lastSignal)
    return fmt::format("exited with status {}", status);
  return fmt::format("crashed with signal {}", status - signalBase);
}

/// Bash starts a message with a line of its own script, which means nothing to the user.
std::string_view withoutBashPosition(std::string_view message) {
  for (std::string_view start : {"bash: line ", "bash: eval: line ", "environment: line "})
    if (size_t end = message.find(": ", start.size());
        message.starts_with(start) && end != message.npos)
      return message.substr(end + 2);
  return message;
}

/// What a stage's redirections kept from its standard error. `piped` is what went down the pipe.
std::string divertedErrors(const Stage &stage, std::string_view piped) {
  const Word *output = nullptr, *errors = nullptr;
  bool diverted = false;
  for (const auto &[operation, target] : stage.redirections) {
    if (operation == ">" || operation == ">>" || operation == "&>")
      output = &target;
    bool joins = operation == "&>" || (operation == "2>&" && target.text() == "1");
    if (joins || operation == "2>" || operation == "2>>") {
      errors = joins ? output : &target;
      diverted = true;
    }
  }
  if (!errors)
    return std::string(diverted ? piped : "");
  bool isKnown = errors->text().starts_with('/') && !errors->text().starts_with("/dev/");
  return isKnown ? tryReadFile(errors->text(), limits::commandOutput).value_or("") : "";
}

/// The messages among a tool's output: from its first error, or else its last lines.
std::string_view messagesAmong(std::string_view output) {
  constexpr int lastLines = 8;
  size_t at = std::min({output.find("error:"), output.find("ERROR:"), output.find("Assertion ")});
  for (int lines = at == output.npos ? lastLines + 1 : 1; lines > 0; --lines) {
    at = at == 0 ? output.npos : output.rfind('\n', at - 1);
    if (at == output.npos)
      return output;
  }
  return output.substr(at + 1, limits::megabyte);
}

/// Without bash's own reports of crashes, which quote the command as it was rewritten.
std::string messagesOf(const CommandResult &result, std::string_view diverted = {}) {
  Text text(fmt::format("{}{}", diverted, result.errors.empty() ? result.output : result.errors));
  std::string messages;
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    if (std::string_view message = text.line(line);
        message.find(capture_variable::mode) == message.npos)
      messages += fmt::format("{}\n", withoutBashPosition(message));
  messages = excerptOf(messages);
  return messages.empty() ? "" : ":\n" + messages;
}

} // namespace

std::optional<RunProblem> unknownSubstitutionIn(const Plan::Command &command, const Plan &plan,
                                                const Script &script) {
  PercentNames names = percentNamesOf(script);
  std::optional<RunProblem> warning;
  for (Stage &stage : parseShell(Spelled(command.text), plan.dialect)) {
    while (auto name = unknownSubstitution(stage, names)) {
      // The suite's lit knows all that is defined, and a word on its own is part of no path.
      if (plan.lit && dropArgument(stage, *name)) {
        warning =
            errorOf("unknown-substitution",
                    fmt::format("nothing defines `{}`, so lit passes it on as text", *name), *name);
        warning->severity = Severity::Warning;
        continue;
      }
      const char *advice = plan.configuration->suite.empty()
                               ? ", or set `buildDir` so that the suite's lit config is used"
                               : " or in the suite's lit config";
      return errorOf("unknown-substitution",
                     fmt::format("unknown substitution `{}`, so the test was not run; define it in "
                                 "the `substitutions` setting{}",
                                 *name, advice),
                     *name);
    }
  }
  return warning;
}

RunProblem failureOf(const std::string &command, const CommandResult &result,
                     std::string_view piped, const Plan &plan, double timeout) {
  if (result.end == CommandResult::End::ShellGaveUp)
    return errorOf("shell-error", fmt::format("lit's shell gave up{}", messagesOf(result)));
  if (result.end == CommandResult::End::Flooded)
    return outputLimitProblem();
  if (result.end == CommandResult::End::TimedOut) {
    std::string seconds = std::to_string(timeout);
    seconds.erase(seconds.find_last_not_of('0') + 1);
    return errorOf(
        "timeout",
        fmt::format("the command timed out after {} s (see the `timeoutSeconds` setting){}",
                    seconds.substr(0, seconds.find_last_not_of('.') + 1), messagesOf(result)));
  }

  std::vector<Stage> stages = parseShell(Spelled(command), plan.dialect);
  auto [stage, status] = failedStage(stages, result);
  bool negated = stage && invocationOf(*stage).negated;
  std::span suspects = stage ? std::span(stage, 1) : std::span(std::as_const(stages));
  if (status == notFoundStatus || negated)
    for (const Stage &suspect : suspects)
      if (std::string program = programOf(suspect); isMissing(program, plan))
        return errorOf(
            "missing-tool",
            fmt::format(
                "`{}` was not found; add its folder to the `toolPaths` setting, or set `buildDir`",
                program),
            std::string(baseName(program)));
  if (status == signalBase + SIGXFSZ)
    return errorOf("output-limit",
                   fmt::format("the command wrote a file larger than the limit of {} MB",
                               limits::writtenFile / limits::megabyte));
  std::string name = stage ? std::string(baseName(programOf(*stage))) : "";
  std::string subject = name.empty() ? "the command" : fmt::format("`{}`", name);
  std::string event = negated && status == 1 ? "did not fail in the way that `not` expects"
                                             : describeStatus(status);
  std::string diverted;
  for (const Stage &suspect : suspects)
    if (diverted.empty())
      diverted = divertedErrors(suspect, piped);
  std::string messages = messagesOf(result, messagesAmong(diverted));
  RunProblem problem =
      errorOf("command-failed", fmt::format("{} {}{}", subject, event, messages), name);
  if (status == 1 && command.find("-verify") != std::string::npos)
    problem.verifierReport = printable((diverted + result.errors).substr(0, limits::megabyte));
  return problem;
}

RunProblem outputLimitProblem() {
  return errorOf(
      "output-limit",
      fmt::format("the output is larger than the limit of {} MB for a command and {} MB for a test",
                  limits::commandOutput / limits::megabyte, limits::runOutput / limits::megabyte));
}

std::optional<RunProblem> failureOfOtherCheckFile(CallRecord record, const std::string &source) {
  bool negated = record.mode == CaptureMode::Fail;
  if (record.real.status && (*record.real.status == 0) != negated)
    return std::nullopt;
  const CheckDialect *dialect = dialectNamed(record.dialect);
  Call call{.name = "this call",
            .commandLine = parseCommandLine(record.words, PrintingFlags::Check,
                                            dialect ? *dialect : fileCheck22),
            .flagsConfirmed = true};
  for (const std::string &word : record.words)
    call.arguments.push_back({word});
  if (call.commandLine.error)
    return negated
               ? std::nullopt
               : std::optional(errorOf(
                     "command-failed",
                     fmt::format("FileCheck: {}", call.commandLine.error->message), "FileCheck"));

  auto text = std::make_shared<Text>(std::move(record.checkText));
  CallOutput output{std::make_shared<Output>(std::move(record.input))};
  Analysis analysis = analyse(std::make_shared<Document>(text, std::vector{call}), {&output, 1});
  std::optional<int> status = analysis.results.front().status;
  bool holds = status && (*status == 0) != negated;
  if (holds && !record.real.status)
    return std::nullopt;

  std::string_view name = baseName(source.empty() ? record.checkFile : source);
  RunProblem problem =
      errorOf("other-check-file",
              fmt::format("the checks of {}{}", name,
                          negated ? " pass, but `not` expects them to fail" : " fail"),
              "FileCheck");
  if (holds) {
    problem.message +=
        fmt::format(", by the verdict of {}:\n{}", record.real.program, record.real.message);
    return problem;
  }
  size_t count = 0;
  for (const Diagnostic &diagnostic : diagnose(analysis)) {
    if (diagnostic.severity != Severity::Error || count == maxNotes)
      continue;
    if (count++ == 0)
      problem.message +=
          fmt::format(" on line {}: {}", diagnostic.range.start.line + 1, diagnostic.message);
    if (!source.empty())
      problem.notes.push_back({{diagnostic.range, source}, diagnostic.message});
  }
  return problem;
}

} // namespace filecheck
