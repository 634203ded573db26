// Commands mean what they do when run in order. Those that seem only to print run several at a
// time, on probation: an outcome is reported once those before it are, and only if no command has
// left a trace so far. Take
//
//   RUN: clang -DN=1 -S %s -o - | FileCheck %s
//   RUN: clang -DN=2 -S %s -o - -save-temps | FileCheck %s
//   RUN: clang -DN=3 -S %s -o - -save-temps | FileCheck %s
//
// The last two write the same files. When a command ends, the working directory is seen to have
// changed, so all are stopped, and those not yet reported run again, in order, in a new one.
#include "server/run/execute/execution.h"

#include "core/script/spelled_calls.h"
#include "server/run/execute/attribute.h"
#include "server/run/execute/independence.h"
#include "server/run/execute/problems.h"
#include "server/run/execute/shell.h"
#include "server/run/system/printable.h"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <future>

namespace filecheck {
namespace {

class Execution {
public:
  /// `first` is the index of the command to start with.
  Execution(const ExecutionRequest &request, size_t first)
      : request_(request), plan_(request.plan), timeout_(request.test.settings->timeout()),
        independent_(areIndependent(plan_)),
        paths_(request.test, request.runFile, plan_, request.alwaysMirror, request.keptFolder),
        standIns_(paths_.scratch().path(), plan_.configuration->searchPath(), request.versionOf),
        next_(first), unreported_(first) {}

  /// Returns the index of the first command that has yet to run.
  size_t run(bool mayOverlap) {
    std::stop_callback onStop(request_.stop, [this] { stop_.request_stop(); });
    size_t shells = std::min<size_t>(std::max(request_.slots.idle(), 1), plan_.commands.size());
    std::vector<std::future<void>> helpers;
    if (mayOverlap && shells > 1 && independent_ && nameNoOtherPlace(plan_, standIns_)) {
      untouched_ = paths_.watchForWrites();
      while (helpers.size() + 1 < shells)
        helpers.push_back(std::async(std::launch::async, [this] { work(); }));
    }
    work();
    for (std::future<void> &helper : helpers)
      helper.get();
    return unreported_;
  }

private:
  using End = CommandResult::End;

  struct Finished {
    CommandOutcome outcome;
    bool isLast = false; ///< No command may follow it.
  };

  /// Runs commands in one shell until none is left.
  void work() {
    std::unique_ptr<Shell> shell;
    for (size_t index = 0; (index = next_++) < plan_.commands.size();) {
      Slots::Turn turn(request_.slots, request_.test.path, stop_.get_token());
      if (stop_.stop_requested())
        break;
      if (!shell)
        shell = plan_.dialect == Dialect::Bash
                    ? makeBashShell(plan_, paths_, standIns_)
                    : makeLitShell(plan_, request_.runFile.path, paths_, standIns_);
      std::optional<Finished> finished = runCommand(*shell, index);
      if (!finished)
        break;
      bool isLast = finished->isLast;
      report(index, std::move(*finished));
      if (isLast)
        break;
    }
    if (shell)
      shell->finish();
  }

  /// Absent if it was stopped.
  std::optional<Finished> runCommand(Shell &shell, size_t index) {
    const Plan::Command &planned = plan_.commands[index];
    std::string command = paths_.resolve(planned.text);
    std::string folder = fmt::format("{}/calls-{}", paths_.scratch().path(), index);
    makeFolders(folder);
    CommandResult result = shell.run(command, folder, timeout_, stop_.get_token());
    if (result.end == End::Cancelled)
      return std::nullopt;
    if (!isFolder(folder))
      throw ResourceError(
          fmt::format("cannot record what FileCheck reads:\n{}", excerptOf(result.errors)));

    std::vector<CallRecord> records = collectRecords(folder);
    CommandOutcome outcome;
    bool flooded = std::ranges::any_of(records, &CallRecord::tooLarge);
    if (flooded) {
      outcome.failure = outputLimitProblem();
      records.clear();
    } else if (!result.succeeded()) {
      std::string_view piped = records.empty() ? std::string_view() : records.back().input;
      outcome.failure = failureOf(command, result, piped, plan_, timeout_);
      for (std::string *text : {&outcome.failure->message, &outcome.failure->verifierReport})
        *text = paths_.restore(std::move(*text));
    }
    bool toolFailed = outcome.failure && result.end != End::ShellGaveUp;
    takeRecords(std::move(records), planned.number, toolFailed, outcome);
    // After a failed `cd` or `mkdir`, a later command could do harm.
    bool isLast = flooded || result.end != End::Done || (outcome.failure && !independent_);
    return Finished{std::move(outcome), isLast};
  }

  void report(size_t index, Finished finished) {
    std::scoped_lock lock(reporting_);
    if (!unchanged(untouched_))
      stop_.request_stop();
    waiting_.emplace(index, std::move(finished));
    while (!stop_.stop_requested() && waiting_.contains(unreported_)) {
      Finished next = std::move(waiting_.extract(unreported_).mapped());
      CommandId id = commandId(request_.runFile, plan_.commands[unreported_++].number);
      if (!request_.onCommand(id, std::move(next.outcome)) || next.isLast) {
        unreported_ = plan_.commands.size();
        stop_.request_stop();
      }
    }
  }

  void takeRecords(std::vector<CallRecord> records, uint32_t number, bool toolFailed,
                   CommandOutcome &outcome) {
    std::vector<const SpelledCall *> unpaired;
    for (const SpelledCall &spelled : request_.runFile.calls->calls)
      if (spelled.command == number)
        unpaired.push_back(&spelled);

    for (CallRecord &record : records) {
      record.checkFile = paths_.restore(std::move(record.checkFile));
      record.input = paths_.restore(std::move(record.input));
      for (std::string &word : record.words)
        word = paths_.restore(std::move(word));
      const SpelledCall *spelled = takeSpelledCall(record, unpaired);
      // The config that is not used may well allow them, as some of LLVM's do.
      bool confirmed = plan_.configuration->notice.empty();
      if (!confirmed) {
        record.words.insert(record.words.begin(), "--allow-unused-prefixes");
        record.real = {};
      }
      record.real.message =
          record.real.status == 0U ? "" : excerptOf(paths_.restore(std::move(record.real.message)));
      bool decides = record.mode == CaptureMode::Pass || record.mode == CaptureMode::Fail;
      // What a failing tool wrote is not worth matching.
      if (toolFailed && decides)
        continue;
      if (auto call = asOwnCall(record, request_.test)) {
        call->output = std::make_shared<Output>(std::move(record.input));
        call->confirmed = confirmed;
        if (spelled) {
          call->ordinal = spelled->ordinal;
          call->spelledWords = spelled->words();
        }
        outcome.readsChecks |= !decides || (spelled && spelled->rewritten);
        outcome.calls.push_back(std::move(*call));
      } else if (request_.test.runsItself()) {
        takeOtherCall(std::move(record), spelled, decides, outcome);
      }
    }
  }

  void takeOtherCall(CallRecord record, const SpelledCall *spelled, bool decides,
                     CommandOutcome &outcome) {
    std::string source = record.checkFile;
    if (isWithin(source, paths_.scratch().path()))
      source = spelled && spelled->part.empty() ? spelled->checkFile.value_or("") : "";
    // A check file that the commands made may have been made from the test's check lines.
    outcome.readsChecks |= source.empty() || source == request_.test.path;
    if (decides)
      if (auto problem = failureOfOtherCheckFile(std::move(record), source))
        outcome.otherCheckFiles.push_back(std::move(*problem));
  }

  const ExecutionRequest &request_;
  const Plan &plan_;
  double timeout_;
  bool independent_;
  RunPaths paths_;
  StandIns standIns_;
  std::stop_source stop_;
  std::vector<Stamp> untouched_; ///< What commands that overlap must leave as it is.
  std::atomic<size_t> next_;
  std::mutex reporting_; ///< Guards what follows.
  size_t unreported_;
  std::map<size_t, Finished> waiting_;
};

} // namespace

void execute(const ExecutionRequest &request) {
  size_t next = Execution(request, 0).run(/*mayOverlap=*/true);
  if (next < request.plan.commands.size() && !request.stop.stop_requested())
    Execution(request, next).run(/*mayOverlap=*/false);
}

CommandId commandId(const RunFile &runFile, uint32_t number) {
  std::vector<const Step *> commands = runFile.script->commands();
  number = std::min<size_t>(number, commands.size() - 1);
  return {runFile.path, number, commands[number]->text.text()};
}

} // namespace filecheck
