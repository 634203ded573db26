#include "server/run/runner/logged_run.h"

#include "server/run/system/log.h"

#include <chrono>

namespace filecheck {

std::shared_ptr<const Run> loggedRun(Runner &runner, const Test &test, std::string_view reason,
                                     const RunOptions &options) {
  logLine(LogLevel::Verbose, "{}: runs, as {}", test.path, reason);
  for (const RunFile &runFile : test.runFiles)
    for (const Step *command : runFile.script->commands())
      logLine(LogLevel::Verbose, "{}:{}: {}", runFile.path, command->range.start.line + 1,
              command->text.trimmed().text());
  auto start = std::chrono::steady_clock::now();
  std::shared_ptr<const Run> run = runner.run(test, options);
  for (const RunProblem &problem : run->problems)
    logLine(LogLevel::Verbose, "{}: {}: {}", test.path, problem.code, problem.message);
  logLine(LogLevel::Verbose, "{}: {} after {} ms", test.path,
          run->state == Run::State::Cancelled ? "cancelled" : "ended",
          (std::chrono::steady_clock::now() - start) / std::chrono::milliseconds(1));
  return run;
}

} // namespace filecheck
