#include "server/run/execute/run_builder.h"

#include "server/run/execute/problems.h"
#include "server/run/system/hash.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <utility>

namespace filecheck {

RunBuilder::RunBuilder(const Test &test, std::shared_ptr<const Run> previous)
    : previous_(std::move(previous)), test_(test) {
  run_.identity = test.identity;
  run_.textHash = hashOf(test.text->bytes());
}

void RunBuilder::addProblem(const CommandId &command, RunProblem problem) {
  problem.command = command;
  run_.problems.push_back(std::move(problem));
}

/// One object for equal outputs saves memory, and lets the matcher reuse its work.
std::shared_ptr<const Output> RunBuilder::shared(std::shared_ptr<const Output> output) {
  for (const Run *run : {&std::as_const(run_), previous_.get()})
    for (const CapturedCall &call : run ? run->calls : std::span<const CapturedCall>())
      if (call.output->original().bytes() == output->original().bytes())
        return call.output;
  outputBytes_ += output->original().size();
  return output;
}

bool RunBuilder::addOutcome(const CommandId &command, CommandOutcome outcome) {
  run_.readsChecks |= outcome.readsChecks;
  for (CapturedCall &call : outcome.calls) {
    call.command = command;
    call.output = shared(std::move(call.output));
    run_.calls.push_back(std::move(call));
  }
  for (RunProblem &problem : outcome.otherCheckFiles)
    addProblem(command, std::move(problem));
  if (outputBytes_ > limits::runOutput)
    outcome.failure = outputLimitProblem();
  if (!outcome.failure || !outcome.calls.empty())
    reported_.insert(command);
  if (outcome.failure)
    addProblem(command, std::move(*outcome.failure));
  return outputBytes_ <= limits::runOutput;
}

std::shared_ptr<const Run> RunBuilder::snapshot(Run::State state) const {
  auto run = std::make_shared<Run>(run_);
  run->state = state;
  bool complete =
      state == Run::State::Unsupported || (state == Run::State::Finished && run_.problems.empty());
  if (previous_ && !complete) {
    for (const RunFile &runFile : test_.runFiles) {
      std::vector<const Step *> commands = runFile.script->commands();
      for (CapturedCall call : previous_->calls) {
        if (call.command.runFile != runFile.path)
          continue;
        CommandId &id = call.command;
        id.number = id.findIn(commands).value_or(id.number);
        if (id.number >= commands.size())
          continue;
        id.text = commands[id.number]->text.text();
        call.stale = true;
        if (!reported_.contains(id))
          run->calls.push_back(std::move(call));
      }
    }
  }
  std::ranges::stable_sort(run->calls, {}, &CapturedCall::command);
  std::ranges::stable_sort(run->problems, {}, &RunProblem::command);
  std::ranges::sort(run->dependencies);
  run->dependencies.erase(std::ranges::unique(run->dependencies).begin(), run->dependencies.end());
  return run;
}

} // namespace filecheck
