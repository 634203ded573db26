#include "server/run/execute/execution.h"

#include "core/script/spelled_calls.h"
#include "server/run/execute/attribute.h"
#include "server/run/execute/problems.h"
#include "server/run/execute/run_paths.h"
#include "server/run/execute/translate.h"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <future>

namespace filecheck {
namespace {

using End = CommandResult::End;

class Execution {
public:
  explicit Execution(const ExecutionRequest &request)
      : request_(request), plan_(request.plan), timeout_(request.test.settings->timeout()),
        independent_(areIndependent(plan_)),
        paths_(request.test, request.runFile, *plan_.configuration, request.alwaysMirror),
        standIns_(paths_.scratch().path(), *plan_.configuration) {}

  void run() {
    size_t shells =
        independent_ ? std::min<size_t>(std::max(request_.slots.idle(), 1), plan_.commands.size())
                     : 1;
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < shells)
      helpers.push_back(std::async(std::launch::async, [this] { work(); }));
    work();
    for (std::future<void> &helper : helpers)
      helper.get();
  }

private:
  /// Runs commands in one shell until none is left.
  void work() {
    std::optional<Bash> bash;
    for (size_t index = 0; !ended_ && (index = next_++) < plan_.commands.size();) {
      Slots::Turn turn(request_.slots, request_.test.path, request_.stop);
      if (request_.stop.stop_requested() || ended_)
        return;
      if (!bash)
        bash.emplace(paths_.scratch(), paths_.startFolder(), standIns_.environment(),
                     shellPrelude(plan_));
      runCommand(*bash, index);
    }
  }

  void runCommand(Bash &bash, size_t index) {
    const Plan::Command &planned = plan_.commands[index];
    std::string command = paths_.resolve(planned.text);
    std::string folder = fmt::format("{}/calls-{}", paths_.scratch().path(), index);
    makeFolders(folder);
    std::string translated = translate(command, plan_.dialect, standIns_);
    // These braces are lit's. They make a final `;`, `&` or comment an error.
    if (!plan_.configuration->lit.empty() && !command.empty())
      translated = fmt::format("{{ {}; }}", translated);
    CommandResult result =
        bash.run(fmt::format("export {}={}; {}", capture_variable::folder, folder, translated),
                 timeout_, request_.stop);
    if (result.end == End::Cancelled)
      return;

    std::vector<CallRecord> records = collectRecords(folder);
    CommandOutcome outcome;
    bool flooded = std::ranges::any_of(records, &CallRecord::tooLarge);
    if (flooded) {
      outcome.failure = outputLimitProblem();
      records.clear();
    } else if (!result.succeeded()) {
      result.errors = paths_.restore(std::move(result.errors));
      outcome.failure = failureOf(command, result, plan_, timeout_);
    }
    takeRecords(std::move(records), planned.number, outcome);

    // After a failed `cd` or `mkdir`, a later command could do harm.
    if (flooded || result.end != End::Done || (outcome.failure && !independent_))
      ended_ = true;
    std::scoped_lock lock(reporting_);
    if (!request_.onCommand(commandId(request_.runFile, planned.number), std::move(outcome)))
      ended_ = true;
  }

  void takeRecords(std::vector<CallRecord> records, uint32_t number, CommandOutcome &outcome) {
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
      // The config that could not be loaded may well allow them, as some of LLVM's do.
      bool confirmed = plan_.configuration->notice.empty();
      if (!confirmed)
        record.words.insert(record.words.begin(), "--allow-unused-prefixes");
      bool decides = record.mode == CaptureMode::Pass || record.mode == CaptureMode::Fail;
      // What a failing tool wrote is not worth matching.
      if (outcome.failure && decides)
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
  std::atomic<size_t> next_ = 0;
  std::atomic<bool> ended_ = false;
  std::mutex reporting_;
};

bool onlyPrints(const Stage &stage) {
  for (const auto &[operation, target] : stage.redirections)
    if (operation != "2>&" && target.text() != "/dev/null" &&
        !(operation == "<" && target.text() == placeholder::test))
      return false;
  std::string_view previous;
  for (const Word &word : stage.words) {
    const std::string &text = word.text();
    if (word.dynamic || word.glob || text.find("-input-file") != std::string::npos ||
        (previous == "-o" && text != "-" && text != "/dev/null"))
      return false;
    previous = text;
  }
  return true;
}

bool isPlainPipe(const Plan::Command &command, Dialect dialect) {
  if (command.text.empty())
    return true;
  std::vector<Stage> stages = parseShell(Spelled(command.text), dialect);
  const Stage &first = stages.front();
  bool readsTest = std::ranges::count(first.words, placeholder::test, &Word::text) > 0 ||
                   std::ranges::count(first.redirections, "<", &Redirection::operation) > 0;
  return readsTest && command.text.find(placeholder::work.substr(1)) == std::string::npos &&
         stages.size() > 1 && findFileCheck(stages.back()) &&
         std::ranges::all_of(stages, [](const Stage &stage) {
           return (stage.next.empty() || stage.next == "|") && onlyPrints(stage);
         });
}

} // namespace

void execute(const ExecutionRequest &request) { Execution(request).run(); }

bool areIndependent(const Plan &plan) {
  return std::ranges::all_of(plan.commands, [&](const Plan::Command &command) {
    return isPlainPipe(command, plan.dialect);
  });
}

CommandId commandId(const RunFile &runFile, uint32_t number) {
  std::vector<const Step *> commands = runFile.script->commands();
  number = std::min<size_t>(number, commands.size() - 1);
  return {runFile.path, number, commands[number]->text.text()};
}

} // namespace filecheck
