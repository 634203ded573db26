#include "server/run/runner/runner.h"

#include "core/model/code_text.h"
#include "core/script/paths.h"
#include "server/run/cache/cache.h"
#include "server/run/execute/dependencies.h"
#include "server/run/execute/independence.h"
#include "server/run/execute/problems.h"
#include "server/run/execute/run_builder.h"
#include "server/run/plan/planner.h"
#include "server/run/result/join.h"
#include "server/run/runner/copied_command.h"
#include "server/run/runner/update_script.h"
#include "server/run/settings/trust.h"
#include "server/run/system/hash.h"
#include "server/run/test/consent.h"

#include <algorithm>
#include <thread>
#include <utility>

namespace filecheck {
namespace {

constexpr uint32_t maxRetries = 10;

/// Covers the code, the script and the settings. Tools, inputs and the environment are the entry's
/// dependencies instead, so that an outdated entry can be shown while the test runs again.
uint64_t cacheKey(const Test &test, const Document *document) {
  std::vector<Call> calls = joinCalls(test, nullptr).calls;
  auto readAlike = [](const Call &a, const Call &b) {
    return a.flags() == b.flags() && a.checkLines == b.checkLines;
  };
  std::string code = document && std::ranges::equal(calls, document->calls(), readAlike)
                         ? codeText(*document)
                         : codeText(Document(test.text, std::move(calls)));
  return Hasher().add(test.path, test.identity, test.settings->runHash(), code).value();
}

bool hasErrors(const Run &run) {
  return std::ranges::count(run.problems, Severity::Error, &RunProblem::severity) > 0;
}

/// A failure may pass, as a full disk does. Its last good outputs are worth keeping, but it must be
/// tried again.
std::shared_ptr<const Run> asOutdated(Run run) {
  run.textHash = 0;
  run.dependencies.push_back({"", Stamp::outdated});
  return std::make_shared<const Run>(std::move(run));
}

RunProblem problemOf(const Plan &plan) {
  if (plan.status == Plan::Status::Unsupported)
    return {.severity = Severity::Information, .code = "unsupported", .message = plan.reason};
  return {.code = plan.status == Plan::Status::BadConfig ? "bad-config" : "bad-script",
          .message = plan.reason};
}

/// One try at running a test through all its run files.
class Attempt {
public:
  Attempt(const Test &test, const RunOptions &options, Planner &planner, Slots &slots,
          bool alwaysMirror)
      : test_(test), options_(options), planner_(planner), slots_(slots),
        alwaysMirror_(alwaysMirror), builder_(test, options.previous) {}

  std::shared_ptr<const Run> run() {
    Run::State state = planAndExecute();
    return builder_.snapshot(options_.stop.stop_requested() ? Run::State::Cancelled : state);
  }

  uint32_t retries() const { return retries_; }

private:
  struct Job {
    const RunFile *runFile;
    Plan plan;
  };

  Run::State planAndExecute() {
    std::vector<Job> jobs;
    for (const RunFile &runFile : test_.runFiles)
      if (auto plan = planFor(runFile))
        jobs.push_back({&runFile, std::move(*plan)});
    Run &run = builder_.run();
    if (hasErrors(run) || scriptIsBad_)
      return Run::State::Unresolved;
    if (jobs.empty())
      return Run::State::Unsupported;

    run.expectedToFail =
        std::ranges::all_of(jobs, [](const Job &job) { return job.plan.expectedToFail; });
    for (const Job &job : jobs) {
      total_ += job.plan.commands.size();
      retries_ = std::max(retries_, std::min(job.plan.retries, maxRetries));
    }
    for (const Job &job : jobs)
      executeJob(job);
    return Run::State::Finished;
  }

  /// Absent, with the reason among the problems, if the run file is not to run.
  std::optional<Plan> planFor(const RunFile &runFile) {
    if (!runFile.script->errors.empty()) {
      // The test's own faults are reported without a run.
      scriptIsBad_ = true;
      if (runFile.text)
        builder_.addProblem(
            commandId(runFile, 0),
            {.code = "bad-script", .message = runFile.script->errors.front().message});
      return std::nullopt;
    }
    Plan plan = options_.plan ? *options_.plan : planner_.plan(test_, runFile, options_.stop);
    Run &run = builder_.run();
    const Configuration &configuration = *plan.configuration;
    std::ranges::copy(configuration.dependencies, std::back_inserter(run.dependencies));
    std::ranges::copy(plan.dependencies, std::back_inserter(run.dependencies));
    if (!configuration.notice.empty() && std::ranges::count(run.notices, configuration.notice) == 0)
      run.notices.push_back(configuration.notice);
    run.substitutions = configuration.substitutions;

    if (plan.status != Plan::Status::Ready) {
      // The run files of one check file share their config.
      if (std::ranges::count(run.problems, "bad-config", &RunProblem::code) == 0)
        builder_.addProblem(commandId(runFile, plan.faultyCommand), problemOf(plan));
      return std::nullopt;
    }
    for (const Plan::Command &command : plan.commands)
      if (auto problem = unknownSubstitutionIn(command, plan, *runFile.script))
        builder_.addProblem(commandId(runFile, command.number), std::move(*problem));
    if (options_.onlyCommand) {
      std::erase_if(plan.commands, [&](const Plan::Command &command) {
        return command.number != options_.onlyCommand;
      });
      if (plan.commands.empty() || !areIndependent(plan))
        return std::nullopt;
    }
    return plan;
  }

  void executeJob(const Job &job) {
    if (options_.stop.stop_requested())
      return;
    Dependencies dependencies = findDependencies(test_, *job.runFile, job.plan);

    execute({test_, *job.runFile, job.plan, slots_, options_.stop, alwaysMirror_,
             [&](const std::string &program) {
               return planner_.askTool(program, "--version", job.plan.environment,
                                       test_.settings->timeout(), options_.stop);
             },
             [&](const CommandId &command, CommandOutcome outcome) {
               bool goOn = builder_.addOutcome(command, std::move(outcome));
               if (++done_ < total_ && options_.onProgress)
                 options_.onProgress(builder_.snapshot(Run::State::Running), done_, total_);
               return goOn;
             }});
    std::ranges::move(dependencies.settled(options_.previous ? options_.previous->dependencies
                                                             : std::span<const Stamp>()),
                      std::back_inserter(builder_.run().dependencies));
  }

  const Test &test_;
  const RunOptions &options_;
  Planner &planner_;
  Slots &slots_;
  bool alwaysMirror_;
  RunBuilder builder_;
  bool scriptIsBad_ = false;
  uint32_t retries_ = 0;
  size_t done_ = 0, total_ = 0;
};

} // namespace

struct Runner::State {
  Slots slots;
  Planner planner;
  RunCache cache{cacheFolder() + "/runs"};

  /// Tries as often as the test allows. Throws what the machine refuses.
  std::shared_ptr<const Run> attempt(const Test &test, const RunOptions &options) {
    bool alwaysMirror = false;
    for (uint32_t failures = 0;;) {
      Stamp source = stampOf(test.path);
      Attempt attempt(test, options, planner, slots, alwaysMirror);
      std::shared_ptr<const Run> run = attempt.run();
      if (run->state != Run::State::Finished)
        return run;
      // If the file was saved meanwhile, the tools may have read another text.
      if (!alwaysMirror && !unchanged({&source, 1}) &&
          tryReadFile(test.path, limits::testFile) != test.text->bytes())
        alwaysMirror = true;
      else if (!hasErrors(*run) || failures++ == attempt.retries())
        return run;
    }
  }
};

Runner::Runner(unsigned jobs)
    : state_(new State{Slots(jobs ? jobs : std::max(1U, std::thread::hardware_concurrency()))}) {}

Runner::~Runner() = default;

std::shared_ptr<const Run> Runner::run(const Test &test, const RunOptions &options) {
  std::shared_ptr<const Run> run;
  try {
    if (!mayRun(test))
      return RunBuilder(test, options.previous).snapshot(Run::State::Refused);
    if (options.reload)
      state_->planner.forget();
    run = state_->attempt(test, options);
  } catch (const std::exception &error) {
    RunBuilder builder(test, options.previous);
    builder.addProblem(commandId(test.runFiles.front(), 0),
                       {.code = "run-error", .message = error.what()});
    run = builder.snapshot(options.stop.stop_requested() ? Run::State::Cancelled
                                                         : Run::State::Unresolved);
  }
  if (run->state != Run::State::Cancelled && !options.onlyCommand && !options.plan)
    state_->cache.store(cacheKey(test, nullptr), hasErrors(*run) ? asOutdated(*run) : run);
  return run;
}

std::shared_ptr<const Run> Runner::cached(const Test &test, const Document *document) {
  return test.runnable() ? state_->cache.find(cacheKey(test, document)) : nullptr;
}

Plan Runner::plan(const Test &test, const std::stop_token &stop) {
  if (!mayRun(test))
    throw std::runtime_error("the RUN lines may not run yet");
  return state_->planner.plan(test, test.runFiles.front(), stop);
}

std::string Runner::regenerate(const Test &test, const std::string &script,
                               const std::stop_token &stop) {
  if (!mayRun(test))
    throw std::runtime_error("the update script runs the RUN lines, which may not run yet");
  Plan plan = state_->planner.plan(test, test.runFiles.front(), stop);
  if (plan.status != Plan::Status::Ready)
    throw std::runtime_error(plan.reason);
  Slots::Turn turn(state_->slots, test.path, stop);
  return runUpdateScript(test, script, plan, stop);
}

CopiedCommand Runner::copyCommand(const Test &test, uint32_t number, const std::stop_token &stop) {
  if (!mayRun(test))
    throw std::runtime_error(
        isHeld(test) ? "Save the test first: its RUN lines were edited."
                     : "Trust this folder first: expanding a command runs its lit config.");
  if (!test.script->errors.empty())
    throw std::runtime_error(test.script->errors.front().message);
  return prepareCommand(test, state_->planner.plan(test, test.runFiles.front(), stop), number,
                        state_->slots, stop);
}

void Runner::focus(const std::string &path) { state_->slots.focus(path); }

bool Runner::isFoundByLit(const Test &test) {
  try {
    if (!test.runsItself() || test.runFiles.front().script != test.script || !mayRun(test))
      return true;
    std::shared_ptr<const LitFolder> folder = state_->planner.litFolderOf(test);
    return !folder || folder->counts(test.path);
  } catch (const std::runtime_error &) {
    return true; // The run will meet the same fault, and report it.
  }
}

} // namespace filecheck
