#include "server/run/plan/lit.h"

#include "core/script/substitutions.h"
#include "server/run/system/bash.h"
#include "server/run/system/limits.h"
#include "server/run/system/printable.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace filecheck {
namespace {

using Json = nlohmann::json;

constexpr std::string_view probeSource =
#include "lit_probe.inc"
    ;

/// Loading a large project's configs starts many tools, whatever the timeout of its tests.
constexpr double minimumSeconds = 60;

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

std::string writeRequest(const LitQuestion &question, const std::string &folder) {
  Json tests = Json::array();
  for (const auto &[path, script] : question.tests) {
    std::string file = fmt::format("{}/script-{}", folder, tests.size());
    writeFile(file, scriptText(*script));
    tests.push_back({{"path", path}, {"script", file}});
  }
  Json substitutions = Json::array();
  for (const auto &[key, value] : question.settings->substitutions)
    substitutions.push_back(Json::array({key, value}));
  Json request{
      {"tests", std::move(tests)},
      {"config", question.config},
      {"buildFolders", question.buildFolders},
      {"features", question.settings->features},
      {"substitutions", std::move(substitutions)},
      {"placeholders", {{"test", placeholder::test}, {"temporary", placeholder::temporary}}}};
  std::string file = folder + "/request.json";
  writeFile(file, request.dump(-1, ' ', false, Json::error_handler_t::replace));
  return file;
}

/// The last line of a Python traceback says what went wrong.
std::string causeOf(const CommandResult &result) {
  if (result.end == CommandResult::End::TimedOut)
    return "it took too long";
  std::string_view errors = result.errors;
  errors = errors.substr(0, errors.find_last_not_of(" \n") + 1);
  return errors.empty() ? "no config has the test in its source root"
                        : excerptOf(errors.substr(errors.rfind('\n') + 1));
}

uint32_t commandAt(const Script &script, uint32_t line) {
  return std::ranges::count_if(script.commands(),
                               [&](const Step *step) { return step->range.end.line + 1 < line; });
}

Configuration readConfiguration(const Json &entry, Configuration shared) {
  shared.environment = entry.at("environment").get<Environment>();
  shared.environment.try_emplace("PATH");
  shared.features = entry.at("features").get<std::vector<std::string>>();
  entry.at("substitutions").get_to(shared.substitutions);
  shared.pipefail = entry.at("pipefail");
  shared.worksInTestFolder = entry.at("worksInTestFolder");
  for (const Json &path : entry.at("localConfigs")) {
    shared.dependencies.push_back(stampOf(path));
    if (shared.dependencies.back().state != 0)
      shared.configFiles.push_back(path);
  }
  return shared;
}

Plan readPlan(const Json &entry, const Script &script,
              std::shared_ptr<const Configuration> configuration) {
  Plan plan{.isTest = entry.at("isTest"), .configuration = std::move(configuration)};
  if (entry.at("status") != "ready") {
    plan.status =
        entry.at("status") == "unsupported" ? Plan::Status::Unsupported : Plan::Status::Unresolved;
    plan.reason = fmt::format("lit: {}", excerptOf(entry.at("reason").get<std::string>()));
    return plan;
  }
  for (const Json &command : entry.at("commands"))
    plan.commands.push_back({commandAt(script, command.at("line")), command.at("text")});
  bool since22 = std::strtol(plan.configuration->litVersion.c_str(), nullptr, 10) >= 22;
  plan.dialect = entry.at("bash") ? Dialect::Bash
                 : since22        ? Dialect::Internal22
                                  : Dialect::Internal;
  plan.expectedToFail = entry.at("xfail");
  plan.retries = entry.at("retries");
  return plan;
}

void readReply(const Json &reply, const LitQuestion &question, LitAnswer &answer) {
  Configuration shared{reply.value("suite", ""), question.lit.script, reply.at("version")};
  shared.configFiles = reply.at("configFiles").get<std::vector<std::string>>();
  for (const Json &path : reply.at("files"))
    answer.dependencies.push_back(stampOf(path));
  for (const Json &name : reply.at("variables"))
    answer.dependencies.push_back(stampOf('$' + name.get<std::string>()));
  if (!reply.contains("suite"))
    return;

  shared.dependencies = answer.dependencies;
  std::vector<std::shared_ptr<const Configuration>> configurations;
  for (const Json &entry : reply.at("configurations"))
    configurations.push_back(std::make_shared<Configuration>(readConfiguration(entry, shared)));
  for (size_t at = 0; at < question.tests.size(); ++at) {
    const Json &entry = reply.at("tests").at(at);
    if (entry.at("status") == "other-format")
      answer.failure = "the suite's tests are not shell tests";
    else if (entry.at("status") != "bad-config")
      answer.plans[at] =
          readPlan(entry, *question.tests[at].script, configurations.at(entry.at("configuration")));
  }
}

} // namespace

LitAnswer askLit(const LitQuestion &question, const std::stop_token &stop) {
  LitAnswer answer{std::vector<std::optional<Plan>>(question.tests.size())};
  answer.dependencies = {stampOf(question.lit.script), stampOf(question.config),
                         stampOf("$LIT_OPTS")};
  for (const std::string &folder : question.buildFolders)
    for (const char *name : {"/bin/llvm-lit", "/CMakeCache.txt", "/test/lit.site.cfg.py"})
      answer.dependencies.push_back(stampOf(folder + name));

  Scratch scratch;
  std::string probe = scratch.path() + "/lit_probe.py", replyFile = scratch.path() + "/reply.json";
  writeFile(probe, probeSource);
  std::vector<std::string> words = question.lit.python;
  // Without -B, Python would leave bytecode in the source tree.
  words.insert(words.end(), {"-B", probe, question.lit.script,
                             writeRequest(question, scratch.path()), replyFile});
  std::string command;
  for (const std::string &word : words)
    command += shellQuoted(word) + ' ';

  Environment environment = currentEnvironment();
  environment["PATH"] = question.searchPath;
  double seconds =
      std::max(minimumSeconds, question.settings->timeout()) + question.tests.size() / 10.0;
  answer.failure = causeOf(Bash(scratch, scratch.path(), environment).run(command, seconds, stop));
  try {
    if (exists(replyFile))
      readReply(Json::parse(readFile(replyFile, limits::runOutput)), question, answer);
  } catch (const Json::exception &error) {
    answer.failure = fmt::format("its answer cannot be read: {}", error.what());
  }
  return answer;
}

} // namespace filecheck
