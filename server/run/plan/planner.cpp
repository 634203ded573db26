#include "server/run/plan/planner.h"

#include "core/script/paths.h"
#include "server/run/plan/builtin.h"
#include "server/run/plan/lit.h"
#include "server/run/settings/trust.h"
#include "server/run/system/bash.h"
#include "server/run/system/hash.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

uint64_t keyOf(const Test &test, const RunFile &runFile) {
  Hasher hasher;
  hasher.add(test.settings->runHash(), runFile.script->identity());
  // The steps differ from the lines where they use `%(line)`.
  for (const Step &step : runFile.script->steps)
    hasher.add(step.text.text());
  // Trust decides which configs and build folders may be used.
  hasher.add(stampOf(trustRecordPath()).state);
  for (const std::string &folder : test.settings->trustedFolders)
    hasher.add(folder);
  return hasher.value();
}

/// Asks lit if there is one, and a suite that it may load.
LitAnswer consultLit(LitQuestion &question, const std::stop_token &stop) {
  const std::string &config = question.config;
  LitAnswer answer;
  if (!config.empty() && !isTrusted(config, *question.settings)) {
    answer.failure = "its folder is not trusted";
  } else if (!config.empty() || !question.buildFolders.empty()) {
    answer.failure = "no lit with its Python is among the tools";
    if (auto lit = findLit(question.buildFolders, question.searchPath)) {
      question.lit = std::move(*lit);
      answer = askLit(question, stop);
    }
  }
  // A suite, or the build that it lacks, may yet appear.
  if (answer.plans.empty() || !answer.plans.front())
    for (const std::string &folder : foldersAbove(question.tests.front().path))
      answer.dependencies.push_back(
          stampOf(resolvePath(folder, config.empty() ? "lit.cfg.py" : "build/CMakeCache.txt")));
  return answer;
}

} // namespace

std::shared_ptr<const Plan> Planner::plan(const Test &test, const RunFile &runFile,
                                          const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  Remembered known = plans_[runFile.path];
  lock.unlock();
  if (known.plan && known.key == keyOf(test, runFile) &&
      unchanged(known.plan->configuration->dependencies))
    return known.plan;
  Subject subject{&test, &runFile};
  return planSuite({&subject, 1}, stop).front();
}

void Planner::forget() {
  std::scoped_lock lock(mutex_);
  plans_.clear();
  toolAnswers_.clear();
}

std::vector<std::shared_ptr<const Plan>> Planner::planAll(std::span<const Test> tests) {
  std::map<std::pair<std::string, uint64_t>, std::vector<Subject>> suites;
  for (const Test &test : tests) {
    if (!test.runnable() || !test.runsItself() || test.runFiles.front().script != test.script)
      continue;
    // With no config among the sources, the build may still have one for the test's folder.
    std::string config = findSuiteConfig(test.path);
    if (!config.empty() || !test.settings->buildDir.empty())
      suites[{config.empty() ? folderOf(test.path) : config, test.settings->runHash()}].push_back(
          {&test, &test.runFiles.front()});
  }
  std::vector<std::shared_ptr<const Plan>> plans(tests.size());
  for (const auto &[suite, subjects] : suites) {
    auto planned = planSuite(subjects, {});
    for (size_t at = 0; at < subjects.size(); ++at)
      plans[subjects[at].test - tests.data()] = planned[at];
  }
  return plans;
}

std::vector<std::shared_ptr<const Plan>> Planner::planSuite(std::span<const Subject> subjects,
                                                            const std::stop_token &stop) {
  const Settings &settings = *subjects.front().test->settings;
  const RunFile &first = *subjects.front().runFile;
  LitQuestion question{.config = findSuiteConfig(first.path), .settings = &settings};
  question.buildFolders = findBuildFolders(question.config, settings);
  question.searchPath = toolSearchPath(settings, question.buildFolders);
  for (const Subject &subject : subjects)
    question.tests.push_back({subject.runFile->path, subject.runFile->script.get()});

  LitAnswer answer = first.script->lines.empty() ? LitAnswer() : consultLit(question, stop);
  answer.plans.resize(subjects.size());
  Configuration fallback = builtinConfiguration(question.searchPath);
  std::ranges::move(answer.dependencies, std::back_inserter(fallback.dependencies));
  if (!question.config.empty() && !answer.failure.empty())
    fallback.notice =
        fmt::format("lit cannot be used for {}: {}. The built-in substitutions apply instead{}",
                    question.config, answer.failure,
                    question.buildFolders.empty() ? "; `buildDir` names the suite's build." : ".");
  auto ask = [&](const std::string &program, std::string_view flags) {
    return askTool(program, flags, fallback.environment, settings.timeout(), stop);
  };

  std::vector<std::shared_ptr<const Plan>> plans;
  for (const auto &[test, runFile] : subjects) {
    std::optional<Plan> &byLit = answer.plans[plans.size()];
    plans.push_back(std::make_shared<Plan>(
        byLit ? std::move(*byLit) : builtinPlan(*runFile->script, settings, fallback, ask)));
    std::scoped_lock lock(mutex_);
    if (!stop.stop_requested())
      plans_[runFile->path] = {keyOf(*test, *runFile), plans.back()};
  }
  return plans;
}

std::string Planner::askTool(const std::string &program, std::string_view flags,
                             const Environment &environment, double seconds,
                             const std::stop_token &stop) {
  std::pair key{stampOf(program), std::string(flags)};
  {
    std::scoped_lock lock(mutex_);
    if (auto known = toolAnswers_.find(key); known != toolAnswers_.end())
      return known->second;
  }
  Scratch scratch;
  CommandResult result = Bash(scratch, scratch.path(), environment)
                             .run(fmt::format("{} {}", shellQuoted(program), flags), seconds, stop);
  if (!result.succeeded())
    return {};
  std::scoped_lock lock(mutex_);
  return toolAnswers_[key] = result.output;
}

} // namespace filecheck
