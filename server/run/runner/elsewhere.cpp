// Each condition is a change to the plan, so the test's text and path stay as they are. For a bot
// whose default target has 32 bits:
//
//   clang -cc1 -emit-llvm t.c   ->   clang -cc1 -triple i686-unknown-linux-gnu -emit-llvm t.c
#include "server/run/runner/elsewhere.h"

#include "core/diagnose.h"
#include "core/features/elsewhere/bots.h"
#include "core/features/elsewhere/remedies.h"
#include "core/features/lints/codes.h"
#include "core/model/wording.h"
#include "core/script/paths.h"
#include "core/script/spelled_calls.h"
#include "core/syntax/check_file.h"
#include "core/text/scanner.h"
#include "server/run/plan/plan.h"
#include "server/run/system/limits.h"
#include "server/run/system/replace.h"
#include "server/run/system/scratch.h"

#include <fmt/format.h>
#include <set>
#include <sys/utsname.h>

namespace filecheck {
namespace {

namespace code = lints::code;

/// With the test's own run, and one with the tools of `--against`, a review takes at most ten.
constexpr unsigned maxRunsElsewhere = 8;

std::string hostTriple(std::span<const std::string> features) {
  constexpr std::string_view key = "target=";
  for (const std::string &feature : features)
    if (feature.starts_with(key))
      return feature.substr(key.size());
  utsname host{};
  ::uname(&host);
  return fmt::format("{}-{}", host.machine,
                     std::string_view(host.sysname) == "Darwin" ? "apple-darwin"
                                                                : "unknown-linux-gnu");
}

const Diagnostic *firstError(const Report &report) {
  auto error = std::ranges::find(report.diagnostics, Severity::Error, &Diagnostic::severity);
  return error == report.diagnostics.end() ? nullptr : &*error;
}

class Elsewhere {
public:
  Elsewhere(const Test &test, Plan plan, Runner &runner, std::stop_token stop)
      : test_(test), setup_(*test.setup), plan_(std::move(plan)), runner_(runner),
        stop_(std::move(stop)) {
    for (const Plan::Command &command : plan_.commands)
      tools_.push_back(toolCommandsOf(Spelled(command.text), plan_.dialect, command.number));
  }

  std::vector<Diagnostic> ofPassingTest(const Analysis &analysis) {
    tryPaths(analysis);
    // What fails now and then would be blamed on each of the other conditions.
    if (plan_.retries > 0 || !tryAgain())
      return std::move(findings_);
    if (auto plan = withValueNames(" -fdiscard-value-names"))
      if (Outcome outcome = run(*plan); outcome.error)
        reportValueNames(*outcome.error);
    tryTargets();
    return std::move(findings_);
  }

  /// This build may itself be one on which it fails.
  std::vector<Diagnostic> ofFailingTest(const Diagnostic &error) {
    if (auto plan = withValueNames(" -fno-discard-value-names"); plan && run(*plan).passed)
      reportValueNames(error);
    return std::move(findings_);
  }

private:
  struct Outcome {
    std::shared_ptr<const Run> run;
    bool passed = false;
    std::optional<Diagnostic> error; ///< Only if it fails, and not for want of time.
  };

  Outcome run(const Plan &plan) {
    ++runs_;
    auto run = std::make_shared<Run>(*runner_.run(test_, {.stop = stop_, .plan = &plan}));
    // Of a command that ran twice, it is the second call that has to be judged.
    std::ranges::reverse(run->calls);
    Outcome outcome{std::move(run)};
    JoinedCalls joined = joinCalls(test_, outcome.run);
    Report report =
        judge(test_, joined,
              analyse(std::make_shared<Document>(test_.text, joined.calls), joined.outputs));
    outcome.passed = report.verdict == Verdict::Pass;
    if (const Diagnostic *error = firstError(report);
        error && report.verdict == Verdict::Fail && error->code != "timeout")
      outcome.error = *error;
    return outcome;
  }

  bool wants(std::string_view code) const {
    return std::ranges::count(test_.settings->disabledLints, code) == 0;
  }

  bool anyTool(auto test) const {
    return std::ranges::any_of(tools_,
                               [&](auto &tools) { return std::ranges::any_of(tools, test); });
  }

  void report(Range range, const char *code, std::string message, std::optional<Fix> fix) {
    findings_.push_back({range, Severity::Warning, code, std::move(message)});
    if (fix)
      findings_.back().fixes.push_back(std::move(*fix));
  }

  void report(const Diagnostic &error, const char *code, std::string_view condition,
              std::optional<Fix> fix) {
    report(error.range, code, fmt::format("this fails {}: {}", condition, error.message),
           std::move(fix));
  }

  /// The plan in which each tool has the flags that `flagsFor` gives it.
  Plan withFlags(auto flagsFor) const {
    Plan plan = plan_;
    for (size_t at = 0; at < tools_.size(); ++at)
      for (auto tool = tools_[at].rbegin(); tool != tools_[at].rend(); ++tool)
        plan.commands[at].text.insert(wordBeforeFlags(*tool).source.end, flagsFor(*tool));
    return plan;
  }

  std::optional<Plan> withValueNames(const char *flag) const {
    if (!wants(code::fragileValueNames) ||
        !anyTool(std::mem_fn(&ToolCommand::leavesValueNamesToBuild)))
      return std::nullopt;
    return withFlags(
        [&](const ToolCommand &tool) { return tool.leavesValueNamesToBuild() ? flag : ""; });
  }

  void reportValueNames(const Diagnostic &error) {
    report(error, code::fragileValueNames,
           "in a release build, whose driver discards the names of values", keepValueNames(setup_));
  }

  void tryTargets() {
    const std::vector<std::string> &features = plan_.configuration->features;
    std::string host = hostTriple(features);
    auto usesDefault = [&](const ToolCommand &tool) {
      return usesDefaultTarget(tool, placeholder::test, *test_.text);
    };
    // `%itanium_abi_triple` follows the default target, but is never that of MSVC.
    bool substituted = !test_.script->mentions(host) &&
                       anyTool([&](const ToolCommand &tool) { return tool.triple() == host; });
    if (!wants(code::fragileTarget) || (!substituted && !anyTool(usesDefault)) ||
        anyTool(std::not_fn(takesAnyTarget)))
      return;
    for (const Bot &bot : botsThatRun(setup_, features)) {
      if (runs_ >= maxRunsElsewhere || bot.triple == host ||
          (substituted && bot.system == "windows"))
        continue;
      Plan plan = withFlags([&](const ToolCommand &tool) {
        return usesDefault(tool) ? targetFlag(tool, bot.triple) : "";
      });
      if (substituted)
        for (Plan::Command &command : plan.commands)
          command.text = replaced(std::move(command.text), host, bot.triple);
      if (Outcome outcome = run(plan); outcome.error && !lacksWhatBotHas(*outcome.run))
        return report(*outcome.error, code::fragileTarget,
                      fmt::format("where the default target is `{}` ({})", bot.triple, bot.trait),
                      nameTarget(setup_, *test_.text, host));
    }
  }

  /// Its back end or, for a driver, its headers, libraries and linker.
  bool lacksWhatBotHas(const Run &run) const {
    return std::ranges::any_of(run.problems, [&](const RunProblem &problem) {
      return containsAny(problem.message, {"No available targets", "unable to get target"}) ||
             anyTool([&](const ToolCommand &tool) {
               return tool.number == problem.command.number &&
                      tool.kind == ToolCommand::Kind::Driver;
             });
    });
  }

  /// Runs it again while listing the working directory, and then once more on what that left.
  /// Returns whether it passes whenever it starts afresh.
  bool tryAgain() {
    bool moves = anyTool([](auto &tool) { return isOneOf(tool.name, {"cd", "pushd"}); });
    bool watches =
        wants(code::fragileWorkingDirectory) && !(moves && plan_.configuration->worksInTestFolder);
    std::string_view start = moves ? placeholder::work : ".";
    Scratch listings;
    Plan plan = plan_;
    plan.commands.clear();
    auto list = [&](size_t done, uint32_t number) {
      if (watches)
        plan.commands.push_back(
            {number, fmt::format("ls -A {} > {}/{}", start, listings.path(), done)});
    };
    list(0, 0);
    for (size_t at = 0; at < plan_.commands.size(); ++at) {
      plan.commands.push_back(plan_.commands[at]);
      list(at + 1, plan_.commands[at].number);
    }
    // lit would start a new shell.
    bool repeats = wants(code::fragileSecondRun) && test_.script->mentions("%t") &&
                   !(moves && plan_.configuration->worksInTestFolder) && !anyTool([](auto &tool) {
                     return isOneOf(tool.name, {"export", "unset", "set", "umask", "ulimit"});
                   });
    if (repeats) {
      plan.commands.push_back({0, fmt::format("cd {}", start)});
      plan.commands.insert(plan.commands.end(), plan_.commands.begin(), plan_.commands.end());
    }

    runs_ += repeats;
    Outcome outcome = run(plan);
    reportWrites(listings.path());
    if (!outcome.error)
      return outcome.passed;
    // Unless the first pass failed before it, a fresh run tells the two causes apart.
    Outcome fresh = repeats ? run(plan_) : outcome;
    if (fresh.passed)
      report(*outcome.error, code::fragileSecondRun,
             "when the test runs a second time, as lit keeps `%t`",
             removeTemporaries(setup_, *test_.text));
    else if (fresh.error && fresh.error->code != "missing-tool" && wants(code::fragileVarying))
      report(*fresh.error, code::fragileVarying, "in some runs, though nothing has changed", {});
    return fresh.passed;
  }

  void reportWrites(const std::string &listings) {
    auto read = [&](size_t done) {
      return tryReadFile(fmt::format("{}/{}", listings, done), limits::testFile);
    };
    std::optional<std::string> before = read(0);
    for (size_t at = 0; before && at < plan_.commands.size(); ++at) {
      std::string after = read(at + 1).value_or("");
      for (std::string_view file : split(after, '\n')) {
        if (file.empty() || contains('\n' + *before, fmt::format("\n{}\n", file)))
          continue;
        const Step &step = *test_.script->commands().at(plan_.commands[at].number);
        return report(commandLocation(step, "").range, code::fragileWorkingDirectory,
                      fmt::format("this fails where the working directory is read-only: it writes "
                                  "{} there",
                                  quote(file)),
                      makeTemporary(setup_, file));
      }
    }
  }

  /// Needs no run: the outputs get the path of a checkout that is named after a forbidden word.
  void tryPaths(const Analysis &analysis) {
    constexpr size_t maxWords = 8;
    const Document &document = *analysis.document;
    std::string folder = folderOf(test_.path) + '/';
    std::set<std::string> words;
    for (size_t call = 0; call < document.calls().size(); ++call) {
      const auto &output = analysis.results[call].input.output;
      if (!output || document.calls()[call].negated ||
          !contains(output->original().bytes(), folder))
        continue;
      const CheckFile &checks = document.checks(call);
      for (uint32_t at = 0; at < checks.firstPredefinition(); ++at) {
        const std::string &word = checks.pattern(at).text;
        // A checkout is named with words.
        if ((at >= checks.firstImplicitNot() ||
             checks.directives[at].kind == Directive::Kind::Not) &&
            word.size() > 2 && std::ranges::all_of(word, isLower) && words.size() < maxWords)
          words.insert(word);
      }
    }
    for (const std::string &word : wants(code::fragilePathWord) ? words : std::set<std::string>()) {
      std::vector<CallOutput> outputs;
      for (const CallResult &result : analysis.results) {
        const auto &output = result.input.output;
        outputs.push_back(
            {output ? std::make_shared<Output>(replaced(std::string(output->original().bytes()),
                                                        folder, fmt::format("/{}{}", word, folder)))
                    : nullptr});
      }
      for (const Diagnostic &error : findErrors(analyse(analysis.document, outputs)))
        if (error.code == "excluded-match")
          return report(error.range, code::fragilePathWord,
                        fmt::format("this fails in a checkout such as `/{}`, as the output has the "
                                    "test's path",
                                    word),
                        hidePath(setup_));
    }
  }

  const Test &test_;
  const TestSetup &setup_;
  Plan plan_;
  std::vector<std::vector<ToolCommand>> tools_; ///< By command of the plan.
  Runner &runner_;
  std::stop_token stop_;
  unsigned runs_ = 0;
  std::vector<Diagnostic> findings_;
};

} // namespace

std::vector<Diagnostic> tryElsewhere(const Test &test, const Report &report,
                                     const Analysis &analysis, Runner &runner,
                                     const std::stop_token &stop) {
  const Diagnostic *error = report.verdict == Verdict::Fail ? firstError(report) : nullptr;
  if (!test.setup || (report.verdict != Verdict::Pass && !error))
    return {};
  Plan plan = runner.plan(test, stop);
  if (plan.status != Plan::Status::Ready)
    return {};
  Elsewhere elsewhere(test, std::move(plan), runner, stop);
  return error ? elsewhere.ofFailingTest(*error) : elsewhere.ofPassingTest(analysis);
}

} // namespace filecheck
