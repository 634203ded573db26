// Runs one run file's commands, and collects what its FileCheck calls read.
#pragma once

#include "server/run/execute/slots.h"
#include "server/run/plan/plan.h"
#include "server/run/result/run.h"
#include "server/run/test/test.h"

#include <functional>

namespace filecheck {

/// What one command produced.
struct CommandOutcome {
  std::vector<CapturedCall> calls;
  std::optional<RunProblem> failure;       ///< Of the command itself.
  std::vector<RunProblem> otherCheckFiles; ///< Failures of calls that check another file.
  bool readsChecks = false;
};

struct ExecutionRequest {
  const Test &test;
  const RunFile &runFile;
  const Plan &plan;
  Slots &slots;
  std::stop_token stop;
  bool alwaysMirror = false;
  std::function<std::string(const std::string &program)> versionOf; ///< As for `StandIns`.
  /// Called for each command in order, on any thread. It returns whether to go on.
  std::function<bool(const CommandId &, CommandOutcome)> onCommand;
  std::string keptFolder; ///< See `RunPaths`.
};

/// Throws `std::runtime_error` if the machine will not let it run the commands.
void execute(const ExecutionRequest &request);

CommandId commandId(const RunFile &runFile, uint32_t number);

} // namespace filecheck
