#include "server/run/plan/lit.h"

#include "core/script/paths.h"
#include "core/script/substitutions.h"
#include "server/run/system/printable.h"

#include <algorithm>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace filecheck {
namespace {

using Json = nlohmann::json;
using End = LitConnection::End;

/// Loading a large project's configs starts many tools, whatever the timeout of its tests.
constexpr double minimumSeconds = 60;
constexpr size_t maxFolders = 64;
constexpr size_t maxIdleShells = 8;

std::vector<Stamp> stampsOf(const LitSetup &setup) {
  std::vector<Stamp> stamps{stampOf(setup.lit.script), stampOf(setup.config), stampOf("$LIT_OPTS")};
  for (const std::string &folder : setup.buildFolders)
    for (const char *name : {"/bin/llvm-lit", "/CMakeCache.txt", "/test/lit.site.cfg.py"})
      stamps.push_back(stampOf(folder + name));
  return stamps;
}

/// The script's lines in their places, which is all that lit reads of a test.
std::string scriptText(const Script &script) {
  std::string text;
  uint32_t lineCount = 0;
  for (const ScriptLine &line : script.lines) {
    text.append(line.start.line - lineCount, '\n').append(line.text).append("\n");
    lineCount = line.start.line + 1;
  }
  return text;
}

/// The number of the command that ends on `line` or after it. `line` counts from one.
uint32_t commandAt(std::span<const Step *const> commands, uint32_t line) {
  return std::ranges::partition_point(
             commands, [&](const Step *step) { return step->range.end.line + 1 < line; }) -
         commands.begin();
}

Plan readPlan(const Json &answer, const Script &script, const Configuration &configuration) {
  Plan plan;
  std::vector<const Step *> commands = script.commands();
  for (const Json &path : answer.at("files"))
    plan.dependencies.push_back(stampOf(path));
  if (answer.at("status") != "ready") {
    plan.status =
        answer.at("status") == "unsupported" ? Plan::Status::Unsupported : Plan::Status::Unresolved;
    plan.reason = fmt::format("lit: {}", excerptOf(answer.at("reason").get<std::string>()));
    plan.faultyCommand = commandAt(commands, answer.value("line", 0));
    return plan;
  }
  for (const Json &command : answer.at("commands"))
    plan.commands.push_back({commandAt(commands, command.at("line")), command.at("text")});
  bool since22 = std::strtol(configuration.litVersion.c_str(), nullptr, 10) >= 22;
  plan.dialect = answer.at("bash") ? Dialect::Bash
                 : since22         ? Dialect::Internal22
                                   : Dialect::Internal;
  answer.at("environment").get_to(plan.environment);
  plan.pipefail = answer.at("pipefail");
  plan.expectedToFail = answer.at("xfail");
  plan.retries = answer.at("retries");
  return plan;
}

} // namespace

bool LitFolder::hasSuffixOf(std::string_view path) const {
  return suffixes.empty() || std::ranges::any_of(suffixes, [&](const std::string &suffix) {
           return path.ends_with(suffix);
         });
}

bool LitFolder::counts(std::string_view path) const {
  return !excluded && std::ranges::count(excludes, baseName(path)) == 0 &&
         (status != Status::ShellTests || hasSuffixOf(path));
}

Lit::Lit(LitSetup setup)
    : setup_(std::move(setup)), ownStamps_(stampsOf(setup_)),
      process_(setup_.lit, setup_.searchPath) {
  Json substitutions = Json::array();
  for (const auto &[key, value] : setup_.substitutions)
    substitutions.push_back(Json::array({key, value}));
  connect().send(
      {{"config", setup_.config},
       {"buildFolders", setup_.buildFolders},
       {"features", setup_.features},
       {"substitutions", std::move(substitutions)},
       {"placeholders", {{"test", placeholder::test}, {"temporary", placeholder::temporary}}}});
}

Lit::~Lit() {
  if (idleShells_.empty())
    return;
  idleShells_.clear();
  process_.finish();
}

std::optional<LitConnection> Lit::takeShell() {
  std::scoped_lock lock(mutex_);
  if (idleShells_.empty())
    return std::nullopt;
  LitConnection shell = std::move(idleShells_.back());
  idleShells_.pop_back();
  return shell;
}

void Lit::giveBack(LitConnection shell) {
  std::scoped_lock lock(mutex_);
  if (idleShells_.size() < maxIdleShells)
    idleShells_.push_back(std::move(shell));
}

/// lit loads a config once, so a folder that is asked about later gets the state of that time.
Stamp Lit::firstStamp(const std::string &name) {
  auto [entry, isNew] = states_.try_emplace(name);
  if (isNew)
    entry->second = stampOf(name).state;
  return {name, entry->second};
}

LitFolder Lit::readFolder(const Json &answer) {
  using Status = LitFolder::Status;
  static const std::map<std::string, Status> statuses{{"shell-tests", Status::ShellTests},
                                                      {"other-tests", Status::OtherTests},
                                                      {"outside", Status::Outside},
                                                      {"bad-config", Status::BadConfig},
                                                      {"no-site-config", Status::NoSiteConfig}};
  LitFolder folder{statuses.at(answer.at("status")), excerptOf(answer.value("cause", ""))};
  Configuration &configuration = folder.configuration;
  configuration.dependencies = ownStamps_;
  for (const Json &path : answer.at("changedTools"))
    states_[path] = Stamp::outdated;
  for (const Json &path : answer.at("files"))
    configuration.dependencies.push_back(firstStamp(path));
  for (const Json &name : answer.at("variables"))
    configuration.dependencies.push_back(firstStamp('$' + name.get<std::string>()));
  if (!answer.contains("suite"))
    return folder;

  configuration.suite = answer.at("suite");
  configuration.lit = setup_.lit.script;
  configuration.litVersion = answer.at("version");
  answer.at("configFiles").get_to(configuration.configFiles);
  answer.at("environment").get_to(configuration.environment);
  configuration.environment.try_emplace("PATH");
  answer.at("features").get_to(configuration.features);
  answer.at("substitutions").get_to(configuration.substitutions);
  configuration.execRoot = answer.at("execRoot");
  configuration.pathInSuite = answer.at("pathInSuite");
  configuration.worksInTestFolder = configuration.execRoot.empty();
  answer.at("suffixes").get_to(folder.suffixes);
  answer.at("excludes").get_to(folder.excludes);
  folder.excluded = answer.at("excluded");
  return folder;
}

std::shared_ptr<const LitFolder> Lit::folder(const std::string &path, double seconds,
                                             const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  if (auto known = folders_.find(path); known != folders_.end())
    return known->second;
  lock.unlock();
  Json answer;
  End end = connect().ask({{"kind", "folder"}, {"path", path}}, {}, answer,
                          std::max(seconds, minimumSeconds), stop);
  if (end == End::Cancelled) {
    retire(); // A config may hang, and be the reason.
    throw std::runtime_error("stopped while lit loaded its configs");
  }

  lock.lock();
  LitFolder folder;
  if (end == End::Answered) {
    folder = readFolder(answer);
  } else {
    (states_.empty() ? stillborn_ : spent_) = true;
    process_.kill();
    folder.cause = end == End::TimedOut ? "it took too long" : process_.lastWords();
    folder.configuration.dependencies = ownStamps_;
  }
  if (folders_.size() >= maxFolders)
    folders_.clear();
  return folders_[path] = std::make_shared<const LitFolder>(std::move(folder));
}

Plan Lit::plan(const std::string &path, const Script &script,
               const std::shared_ptr<const LitFolder> &folder, double seconds,
               const std::stop_token &stop) {
  Plan plan{Plan::Status::Unsupported,
            "lit: the suite's `config.suffixes` does not list this kind of file"};
  if (folder->hasSuffixOf(path)) {
    Json answer;
    End end = connect().ask({{"kind", "plan"}, {"path", path}}, scriptText(script), answer,
                            std::max(seconds, minimumSeconds), stop);
    if (end == End::Closed || end == End::TimedOut)
      retire();
    if (end != End::Answered)
      throw std::runtime_error(
          fmt::format("lit did not expand the test: {}",
                      end == End::Closed ? process_.lastWords() : std::string("it took too long")));
    plan = readPlan(answer, script, folder->configuration);
  }
  plan.configuration = {folder, &folder->configuration};
  plan.lit = shared_from_this();
  return plan;
}

} // namespace filecheck
