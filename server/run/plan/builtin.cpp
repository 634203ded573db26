#include "server/run/plan/builtin.h"

#include "core/script/compiletest.h"
#include "core/script/condition.h"
#include "core/script/expand.h"
#include "core/script/paths.h"
#include "core/text/characters.h"
#include "server/run/system/platform.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

std::string asWord(const std::string &text) {
  Spelled word(std::ranges::all_of(text, isShellSafe) ? text : shellQuoted(text));
  word.replace("%", Spelled("%%"));
  return word.text();
}

std::string firstLine(const std::string &text) { return text.substr(0, text.find('\n')); }

class BuiltinPlanner {
public:
  BuiltinPlanner(const Script &script, const Settings &settings, Configuration &configuration,
                 const AskTool &ask)
      : script_(script), settings_(settings), configuration_(configuration), ask_(ask) {}

  Plan plan() {
    if (!script_.required.empty() || !script_.unsupported.empty() ||
        !script_.expectedFailures.empty() || script_.mentions("%if "))
      findFeatures();
    auto holds = [&](std::string_view condition) {
      return evaluateCondition(condition, configuration_.features);
    };
    for (const std::string &condition : script_.required)
      if (holds(condition) != true)
        return {
            Plan::Status::Unsupported,
            fmt::format("the test requires `{}`; the `features` setting can supply it", condition)};
    for (const std::string &condition : script_.unsupported)
      if (holds(condition) == true)
        return {Plan::Status::Unsupported,
                fmt::format("the test does not support `{}`", condition)};

    Settings::Table own = settings_.substitutions;
    if (script_.mentions("%{source-order}"))
      own.emplace_back("%{source-order}", compiletest::sourceOrderFlag(ask("rustc", "-vV")));
    Expansion expansion = expandScript(script_, builtinSubstitutions(own, toolchain()), holds);
    if (!expansion.errors.empty())
      return unresolved(expansion.errors.front());
    Plan plan;
    std::vector<const Step *> steps = script_.commands();
    for (uint32_t number = 0; number < expansion.commands.size(); ++number)
      if (rustcMeets(steps[number]->condition))
        plan.commands.push_back({number, expansion.commands[number].text()});
    if (plan.commands.empty() && !steps.empty())
      return {
          Plan::Status::Unsupported,
          fmt::format("the test needs `{}`, which does not hold here", steps.front()->condition)};
    plan.expectedToFail =
        std::ranges::any_of(script_.expectedFailures, [&](const std::string &condition) {
          return condition == "*" || holds(condition) == true;
        });
    plan.retries = script_.retries;
    return plan;
  }

private:
  /// Without a rustc the command is tried, and then says what is missing.
  bool rustcMeets(const std::string &condition) {
    std::string cfg = condition.empty() ? "" : ask("rustc", "--print cfg");
    if (cfg.empty())
      return true;
    std::vector<std::string> features = compiletest::featuresOf(cfg, ask("rustc", "-vV"));
    features.insert(features.end(), settings_.features.begin(), settings_.features.end());
    return evaluateCondition(condition, features) == true;
  }

  Plan unresolved(const ScriptError &error) const {
    auto earlier = std::ranges::count_if(script_.commands(), [&](const Step *step) {
      return step->range.start < error.range.start;
    });
    return {Plan::Status::Unresolved,
            fmt::format("line {}: {}", error.range.start.line + 1, error.message),
            static_cast<uint32_t>(earlier)};
  }

  bool uses(std::string_view text) const {
    return script_.mentions(text) ||
           std::ranges::any_of(settings_.substitutions, [&](const auto &entry) {
             return entry.second.find(text) != std::string::npos;
           });
  }

  std::string find(std::string_view name) {
    std::vector<std::string> tried;
    std::string path = findProgram(name, configuration_.searchPath(), &tried);
    std::ranges::transform(tried, std::back_inserter(configuration_.dependencies), stampOf);
    return path;
  }

  std::string ask(std::string_view name, std::string_view flags) {
    std::string program = find(name);
    return program.empty() ? "" : ask_(program, flags);
  }

  std::string triple() {
    std::string triple = firstLine(ask("clang", "-dumpmachine"));
    return triple.empty() ? firstLine(ask("llvm-config", "--host-target")) : triple;
  }

  /// Clang's own headers are in a known place, which saves starting it.
  std::string includeFolder(const std::string &clang) {
    std::string versions = resolvePath(folderOf(realPath(clang)), "../lib/clang");
    std::vector<std::string> names = listFolder(versions);
    std::erase_if(names, [&](const std::string &name) { return name.find('.') != name.npos; });
    if (names.size() == 1)
      return fmt::format("{}/{}/include", versions, names.front());
    return firstLine(ask_(clang, "-print-file-name=include"));
  }

  Toolchain toolchain() {
    Toolchain toolchain;
    if (uses("%clang") || uses("%resource_dir")) {
      std::string chosen = environmentValue("CLANG");
      std::string clang = isExecutable(chosen) ? absolutePath(chosen) : find("clang");
      if (!clang.empty())
        toolchain.clang = asWord(clang);
      if (!clang.empty() && (uses("_cc1") || uses("%resource_dir")))
        if (std::string folder = includeFolder(clang); !folder.empty())
          toolchain.includeFolder = asWord(folder);
      configuration_.environment["CLANG_NO_DEFAULT_CONFIG"] = "1";
    }
    if (uses("_triple") || uses("%shlibext") || uses("%pluginext"))
      if (std::string found = triple(); !found.empty())
        toolchain.triple = asWord(found);
    return toolchain;
  }

  void findFeatures() {
    std::vector<std::string> &features = configuration_.features;
    features = settings_.features;
    features.insert(features.end(), {"shell", "system-" + systemName()});
    if (std::string target = triple(); !target.empty())
      features.insert(features.end(), {"target=" + target, "default_triple", "native"});
    // These are `ON` or `OFF`, then the names of the targets.
    for (std::string word : splitOptions(ask("llvm-config", "--assertion-mode --targets-built"))) {
      std::ranges::transform(word, word.begin(), toLower);
      if (word != "off")
        features.push_back(word == "on" ? "asserts" : word + "-registered-target");
    }
  }

  const Script &script_;
  const Settings &settings_;
  Configuration &configuration_;
  const AskTool &ask_;
};

} // namespace

Plan builtinPlan(const Script &script, const Settings &settings, Configuration configuration,
                 const AskTool &ask) {
  Plan plan = BuiltinPlanner(script, settings, configuration, ask).plan();
  plan.environment = configuration.environment;
  plan.configuration = std::make_shared<Configuration>(std::move(configuration));
  return plan;
}

Configuration builtinConfiguration(std::string searchPath) {
  Configuration configuration;
  configuration.environment = {{"PATH", std::move(searchPath)}, {"LLVM_DISABLE_CRASH_REPORT", "1"}};
  configuration.dependencies.push_back(stampOf("$PATH"));
  for (const char *name : {"HOME", "TMPDIR", "TMP", "TEMP", "LD_LIBRARY_PATH", "LD_PRELOAD",
                           "LIBRARY_PATH", "CLANG", "FILECHECK_OPTS", "SOURCE_DATE_EPOCH",
                           "LLVM_SYMBOLIZER_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "MSAN_OPTIONS",
                           "TSAN_OPTIONS", "UBSAN_OPTIONS", "CARGO_HOME", "RUSTUP_HOME"}) {
    configuration.dependencies.push_back(stampOf(fmt::format("${}", name)));
    if (const char *value = std::getenv(name))
      configuration.environment[name] = value;
  }
  return configuration;
}

} // namespace filecheck
