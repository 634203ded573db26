#include "server/run/plan/planner.h"

#include "core/script/paths.h"
#include "server/run/plan/builtin.h"
#include "server/run/settings/trust.h"
#include "server/run/system/bash.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr size_t maxToolAnswers = 256;

std::string adviceToTrust(const std::string &folder) {
  return fmt::format("`filecheck-lsp trust {}`", shellQuoted(folder));
}

/// Why a config does not load, and what to do about it.
std::string explainFailure(const LitFolder &folder, const LitSetup &setup,
                           const Settings &settings) {
  if (folder.status == LitFolder::Status::BadConfig)
    return fmt::format("{}\nCorrect the config or build what it needs, then run the test again.",
                       folder.cause);
  std::string remedy = "If it needs a build, name that in the `buildDir` setting";
  if (!setup.buildFolders.empty())
    remedy = fmt::format("{} has no site config for it: name the suite's build in the `buildDir` "
                         "setting",
                         setup.buildFolders.front());
  else if (auto untrusted = findBuildFolders(setup.config, {.trustsEverything = true});
           !untrusted.empty() && !settings.trustsEverything)
    remedy =
        fmt::format("The build {} is not trusted: name it in the `buildDir` setting, or run {}",
                    untrusted.front(), adviceToTrust(untrusted.front()));
  return fmt::format("it fails without a build's site config. {}.\n{}", remedy, folder.cause);
}

} // namespace

Planner::Lookup Planner::lookUp(const RunFile &runFile, const Settings &settings,
                                const std::stop_token &stop) {
  Lookup found{{.config = findSuiteConfig(runFile.path),
                .features = settings.features,
                .substitutions = settings.substitutions}};
  LitSetup &setup = found.setup;
  setup.buildFolders = findBuildFolders(setup.config, settings);
  setup.searchPath = toolSearchPath(settings, setup.buildFolders);
  // With no config among the sources, the build may still have one for the test's folder.
  if (runFile.script->lines.empty() || (setup.config.empty() && setup.buildFolders.empty()))
    return found;

  std::optional<LitProgram> program;
  if (!setup.config.empty() && !isTrusted(setup.config, settings))
    found.obstacle = fmt::format("its folder is not trusted. To trust it, run {}.",
                                 adviceToTrust(folderOf(setup.config)));
  else if (!settings.buildDir.empty() && !isFolder(settings.buildDir))
    found.obstacle = fmt::format("the build {} does not exist. Correct the `buildDir` setting.",
                                 settings.buildDir);
  else if (program = findLit(setup.buildFolders, setup.searchPath); !program)
    found.obstacle = "no lit with its Python is among the tools. Install lit, or set `buildDir` or "
                     "`toolPaths`.";
  if (!program)
    return found;

  setup.lit = std::move(*program);
  auto ask = [&] {
    found.lit = lits_.get(setup);
    found.folder = found.lit->folder(folderOf(runFile.path), settings.timeout(), stop);
  };
  ask();
  if (found.lit->isSpent() || !unchanged(found.folder->configuration.dependencies)) {
    found.lit->retire();
    ask();
  }
  return found;
}

Plan Planner::plan(const Test &test, const RunFile &runFile, const std::stop_token &stop) {
  using Status = LitFolder::Status;
  const Settings &settings = *test.settings;
  auto [setup, obstacle, lit, folder] = lookUp(runFile, settings, stop);
  if (folder && folder->status == Status::ShellTests)
    return lit->plan(runFile.path, *runFile.script, folder, settings.timeout(), stop);

  bool loaded = folder && folder->status == Status::OtherTests;
  Configuration configuration =
      builtinConfiguration(loaded ? folder->configuration.searchPath() : setup.searchPath);
  std::vector<Stamp> &dependencies = configuration.dependencies;
  if (folder)
    std::ranges::copy(folder->configuration.dependencies, std::back_inserter(dependencies));
  // A suite, or the build that it lacks, may yet appear.
  for (const std::string &above : foldersAbove(runFile.path))
    dependencies.push_back(
        stampOf(resolvePath(above, setup.config.empty() ? "lit.cfg.py" : "build/CMakeCache.txt")));

  if (folder && !loaded && folder->status != Status::Outside)
    obstacle = explainFailure(*folder, setup, settings);
  if (!setup.config.empty() && !obstacle.empty()) {
    // Other tools than the suite's would give errors that are not the test's.
    dependencies.push_back(stampOf(trustRecordPath()));
    dependencies.push_back(stampOf(settings.buildDir + "/bin/llvm-lit"));
    return {.status = Plan::Status::BadConfig,
            .reason = fmt::format("not run, as lit cannot load {}: {}", setup.config, obstacle),
            .configuration = std::make_shared<Configuration>(std::move(configuration))};
  }
  if (folder && !setup.config.empty())
    configuration.notice = fmt::format(
        "lit cannot be used for {}: {}. The built-in substitutions apply instead.", setup.config,
        loaded ? "the suite's tests are not shell tests" : "the test is outside its source root");
  return builtinPlan(*runFile.script, settings, configuration,
                     [&](const std::string &program, std::string_view flags) {
                       return askTool(program, flags, configuration.environment, settings.timeout(),
                                      stop);
                     });
}

std::shared_ptr<const LitFolder> Planner::litFolderOf(const Test &test) {
  return lookUp(test.runFiles.front(), *test.settings, {}).folder;
}

void Planner::forget() {
  lits_.clear();
  std::scoped_lock lock(mutex_);
  toolAnswers_.clear();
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
  if (toolAnswers_.size() >= maxToolAnswers)
    toolAnswers_.clear();
  return toolAnswers_[key] = result.output;
}

} // namespace filecheck
