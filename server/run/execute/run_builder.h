// Gathers the outcomes of a test's commands into a `Run`.
#pragma once

#include "server/run/execute/execution.h"

#include <set>

namespace filecheck {

class RunBuilder {
public:
  RunBuilder(const Test &test, std::shared_ptr<const Run> previous);

  /// For all that is not a command's outcome.
  Run &run() { return run_; }

  void addProblem(const CommandId &command, RunProblem problem);
  /// Returns false once the outputs pass their limit.
  bool addOutcome(const CommandId &command, CommandOutcome outcome);

  /// The run so far. Commands that have not succeeded keep the outputs of the run before.
  std::shared_ptr<const Run> snapshot(Run::State state) const;

private:
  std::shared_ptr<const Output> shared(std::shared_ptr<const Output> output);

  std::shared_ptr<const Run> previous_;
  Run run_;
  std::set<CommandId> reported_; ///< Those whose calls replace the ones of the run before.
  size_t outputBytes_ = 0;
  const Test &test_;
};

} // namespace filecheck
