#include "server/run/runner/doctor.h"

#include "core/script/spelled_calls.h"
#include "core/text/characters.h"
#include "server/run/execute/dependencies.h"
#include "server/run/execute/problems.h"
#include "server/run/execute/run_paths.h"
#include "server/run/plan/builtin.h"
#include "server/run/plan/planner.h"
#include "server/run/plan/suite.h"
#include "server/run/result/join.h"
#include "server/run/settings/trust.h"
#include "server/run/system/limits.h"
#include "server/run/system/printable.h"
#include "server/run/system/replace.h"
#include "server/run/test/consent.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr double versionSeconds = 10;

class Doctor {
public:
  Doctor(const Test &test, Runner &runner, const std::stop_token &stop)
      : test_(test), settings_(*test.settings), runner_(runner), stop_(stop) {}

  std::string report() {
    row("File", test_.path);
    describeSettings();
    describeTrust();
    if (!test_.runnable())
      advise("Nothing produces this file's output. Add a RUN line, or name a command in the "
             "`commands` setting.");
    for (const RunFile &runFile : test_.runFiles)
      describeRunFile(runFile);
    describeCalls();
    describeCache();
    text_ += advice_.empty() ? "\nNothing is missing.\n" : "\nTo do:\n";
    for (const std::string &advice : advice_)
      text_ += fmt::format("  - {}\n", advice);
    return printable(text_);
  }

private:
  /// Rows that repeat a title show it once.
  void row(std::string_view title, std::string_view value) {
    constexpr size_t width = 11;
    std::string label = title == lastTitle_ ? "" : fmt::format("{}:", title);
    label.resize(width, ' ');
    text_ += fmt::format("{}{}\n", label, value);
    lastTitle_ = title;
  }

  void advise(std::string advice) {
    if (std::ranges::count(advice_, advice) == 0)
      advice_.push_back(std::move(advice));
  }

  void describeSettings() {
    row("Settings",
        settings_.file.empty() ? "no .filecheck-lsp.json above the file" : settings_.file);
    for (const auto *notes : {&settings_.problems, &settings_.missingFolders})
      for (const Note &note : *notes)
        advise(describeProblem(note));
  }

  void describeTrust() {
    if (!isTrusted(test_.path, settings_)) {
      row("Trust", "not trusted, so neither lit nor the tools were asked");
      advise("To let the editor run this test: filecheck-lsp trust " +
             shellQuoted(folderToTrust(test_.path)));
    } else if (isHeld(test_)) {
      row("Trust", "trusted, but RUN lines were edited and not saved by hand");
      advise("Save the test in the editor, or use its run command.");
    } else {
      row("Trust", "trusted");
    }
  }

  void describeRunFile(const RunFile &runFile) {
    if (runFile.text)
      row("Driver", runFile.path);
    for (const ScriptError &error : runFile.script->errors)
      advise(fmt::format("{}:{}: {}", baseName(runFile.path), error.range.start.line + 1,
                         error.message));
    std::string config = findSuiteConfig(runFile.path);
    std::vector<std::string> buildFolders = findBuildFolders(config, settings_);
    for (const std::string &folder : buildFolders)
      row("Build", folder + (settings_.buildDir.empty() ? " (guessed)" : ""));
    auto askNothing = [](const std::string &, std::string_view) { return std::string(); };
    Plan plan = mayRun_ ? planner_.plan(test_, runFile, stop_)
                        : builtinPlan(*runFile.script, settings_,
                                      builtinConfiguration(toolSearchPath(settings_, buildFolders)),
                                      askNothing);
    if (!mayRun_ && !config.empty())
      row("Suite", fmt::format("{} (not loaded; the built-in substitutions are shown)", config));
    else if (plan.status == Plan::Status::BadConfig)
      row("Suite", fmt::format("{} (cannot be loaded)", config));
    else
      describeSuite(plan);
    // What is missing without the suite or the tools' answers may not be missing at all.
    if (mayRun_ && plan.status != Plan::Status::Ready)
      advise(plan.reason);
    describeTools(plan, runFile);
    std::vector<const Step *> steps = runFile.script->commands();
    for (const Plan::Command &command : plan.commands) {
      const Step &step = *steps[std::min<size_t>(command.number, steps.size() - 1)];
      std::string text = replaced(command.text, placeholder::work, "<scratch>");
      row("Commands", fmt::format("line {}: {}", step.range.start.line + 1,
                                  withSourcePaths(text, runFile.path)));
      if (auto problem = unknownSubstitutionIn(command, plan, *runFile.script);
          problem && (mayRun_ || config.empty()))
        advise(problem->message);
    }
  }

  void describeSuite(const Plan &plan) {
    const Configuration &configuration = *plan.configuration;
    if (configuration.lit.empty()) {
      row("Suite", "none; the built-in substitutions apply");
    } else {
      row("Suite", configuration.suite);
      for (const std::string &file : configuration.configFiles)
        row("Suite", file);
      row("lit", fmt::format("{} ({})", configuration.lit, configuration.litVersion));
    }
    if (!configuration.notice.empty())
      advise(configuration.notice);
    if (plan.status == Plan::Status::Ready)
      row("Shell", plan.dialect == Dialect::Bash ? "bash" : "lit's internal shell");
    std::string features;
    for (const std::string &feature : configuration.features)
      features += fmt::format("{}{}", features.empty() ? "" : " ", feature);
    if (!features.empty())
      row("Features", features);
    if (auto options = configuration.environment.find("FILECHECK_OPTS");
        options != configuration.environment.end())
      row("Options", "FILECHECK_OPTS=" + options->second);
  }

  void describeTools(const Plan &plan, const RunFile &runFile) {
    for (std::string program : programsOf(plan)) {
      if (program.starts_with('%') || program.starts_with(placeholder::work) ||
          isShellBuiltin(program))
        continue;
      program = withSourcePaths(program, runFile.path);
      std::string path = findProgram(program, plan.configuration->searchPath());
      if (isFileCheck(program)) {
        row("Tools", fmt::format("{}: built in", baseName(program)));
      } else if (path.empty()) {
        row("Tools", fmt::format("{}: not found", program));
        advise(fmt::format("Install `{}`, add its folder to `toolPaths`, or set `buildDir`.",
                           program));
      } else {
        row("Tools", mayRun_ ? path + versionOf(path, *plan.configuration) : path);
      }
    }
  }

  std::string versionOf(const std::string &path, const Configuration &configuration) const {
    // A script may ignore the flag and do its job.
    if (tryReadFile(path, limits::megabyte).value_or("").starts_with("#!"))
      return " (a script)";
    Scratch scratch;
    CommandResult result = Bash(scratch, scratch.path(), configuration.environment)
                               .run(shellQuoted(path) + " --version", versionSeconds, stop_);
    Text output(result.succeeded() ? result.output : "");
    for (uint32_t line = 0; line < output.lineCount(); ++line)
      if (std::ranges::any_of(output.line(line), isDigit))
        return fmt::format(" ({})", trim(output.line(line)));
    return {};
  }

  void describeCalls() {
    std::vector<Call> calls = joinCalls(test_, cached_).calls;
    if (calls.empty())
      row("Calls", "none reads this file");
    for (const Call &call : calls) {
      std::string text = fmt::format("{}: {}FileCheck", call.name, call.negated ? "not " : "");
      for (const Argument &argument : call.arguments)
        text += ' ' + argument.text;
      row("Calls", text + (call.flagsComplete ? "" : " (and flags that only a run can tell)"));
    }
  }

  void describeCache() {
    row("Cache", cacheFolder());
    if (!cached_) {
      row("Cache", "no output for this code");
      return;
    }
    auto changed = std::ranges::find_if(cached_->dependencies,
                                        [](const Stamp &stamp) { return !unchanged({&stamp, 1}); });
    if (std::ranges::count(cached_->problems, Severity::Error, &RunProblem::severity) > 0)
      row("Cache", "the last run failed, so it will be tried again");
    else if (changed != cached_->dependencies.end())
      row("Cache", fmt::format("outdated: {} has changed", changed->name));
    else
      row("Cache",
          cached_->madeFrom(*test_.text) ? "fresh" : "fresh, but made with other check lines");
  }

  const Test &test_;
  const Settings &settings_;
  Runner &runner_;
  const std::stop_token &stop_;
  std::shared_ptr<const Run> cached_ = runner_.cached(test_);
  bool mayRun_ = mayRun(test_);
  Planner planner_;
  std::string text_, lastTitle_;
  std::vector<std::string> advice_;
};

} // namespace

std::string doctorReport(const Test &test, Runner &runner, const std::stop_token &stop) {
  return Doctor(test, runner, stop).report();
}

} // namespace filecheck
