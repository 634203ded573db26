// The commands before the chosen one run as they always do, but in a folder that stays. What they
// did to their shell cannot stay, so it is said again:
//
//   RUN: mkdir %t && cd %t
//   RUN: opt %s -o a.bc       (cd /kept && export PATH=... && cd /kept/Output/a.ll.tmp &&
//   RUN: llc a.bc       ->     /llvm/bin/llc a.bc)
#include "server/run/runner/copied_command.h"

#include "core/script/paths.h"
#include "core/text/substrings.h"
#include "server/run/execute/execution.h"
#include "server/run/execute/independence.h"
#include "server/run/execute/problems.h"
#include "server/run/execute/run_paths.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/platform.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace filecheck {
namespace {

constexpr size_t maxKeptFolders = 16;

/// An empty folder, the same for each copy from one test. The oldest of other tests' make way.
std::string renewKeptFolder(const Test &test) {
  std::string parent = cacheFolder() + "/kept";
  if (!std::ranges::all_of(parent, isShellSafe))
    throw std::runtime_error(fmt::format(
        "RUN lines do not quote %t, so it cannot be in {}. Set XDG_CACHE_HOME to a plainer path.",
        parent));
  std::string folder = resolvePath(parent, Hasher().add(test.path).hex());
  removeTree(folder);
  std::vector<std::pair<std::pair<time_t, long>, std::string>> others;
  for (const std::string &name : listFolder(parent))
    if (struct stat status{}; ::lstat(resolvePath(parent, name).c_str(), &status) == 0)
      others.emplace_back(modificationTime(status), resolvePath(parent, name));
  std::ranges::sort(others, std::greater());
  for (size_t index = maxKeptFolders - 1; index < others.size(); ++index)
    removeTree(others[index].second);
  makeFolders(folder);
  return folder;
}

std::string quotedIfNeeded(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, isShellSafe) ? std::string(word)
                                                                 : shellQuoted(word);
}

/// Spells the words of one command for bash.
class Speller {
public:
  Speller(std::string command, const Plan &plan)
      : command_(std::move(command)), plan_(plan),
        stages_(parseShell(Spelled(command_), plan.dialect)) {}

  const std::vector<Stage> &stages() const { return stages_; }

  std::string whole() const {
    std::string text = command_;
    // From the right, so that the positions of the words that are left stay true.
    for (size_t index = stages_.size(); index-- > 0;)
      for (size_t at = stages_[index].words.size(); at-- > 0;)
        text.replace(stages_[index].words[at].source.begin, stages_[index].words[at].source.size(),
                     word(stages_[index], at));
    return std::string(trim(text));
  }

  /// Without `not` and `env`, and without the redirections of its output.
  std::string program(const Stage &stage) const {
    std::vector<std::string> words;
    for (size_t at = invocationOf(stage).program; at < stage.words.size(); ++at)
      words.push_back(word(stage, at));
    for (const auto &[operation, target] : stage.redirections)
      if (operation == "<")
        words.push_back("< " + quotedIfNeeded(target.text()));
    return fmt::format("{}", fmt::join(words, " "));
  }

private:
  std::string word(const Stage &stage, size_t at) const {
    const Word &word = stage.words[at];
    Invocation invocation = invocationOf(stage);
    bool isProgram = at == invocation.program || (at < invocation.program && word.text() == "not");
    if (isProgram && !word.dynamic && !isShellBuiltin(word.text()) && !contains(word.text(), "/"))
      if (std::string path = findProgram(word.text(), plan_.configuration->searchPath());
          !path.empty())
        return quotedIfNeeded(path);
    // lit's own shell gives `$`, `!` and braces no meaning.
    return plan_.dialect == Dialect::Bash || word.glob
               ? command_.substr(word.source.begin, word.source.size())
               : quotedIfNeeded(word.text());
  }

  std::string command_;
  const Plan &plan_;
  std::vector<Stage> stages_;
};

std::string_view programOf(const Stage &stage) {
  size_t program = invocationOf(stage).program;
  return program < stage.words.size() ? std::string_view(stage.words[program].text()) : "";
}

/// The variables that the user's shell, taken to be like this process's, lacks or has otherwise.
std::string exportsFor(const Plan &plan) {
  std::string exports;
  for (const auto &[name, value] : plan.environment) {
    std::string own = environmentValue(name.c_str());
    if (value == own || !std::ranges::all_of(name, isWordCharacter))
      continue;
    size_t at = name == "PATH" ? value.find(':' + own) : npos;
    exports += at == npos ? fmt::format(" {}={}", name, quotedIfNeeded(value))
                          : fmt::format(" PATH={}:\"$PATH\"", quotedIfNeeded(value.substr(0, at)));
  }
  return exports;
}

} // namespace

CopiedCommand prepareCommand(const Test &test, Plan plan, uint32_t number, Slots &slots,
                             const std::stop_token &stop) {
  if (plan.status != Plan::Status::Ready)
    throw std::runtime_error(plan.reason);
  auto chosen = std::ranges::find(plan.commands, number, &Plan::Command::number);
  if (chosen == plan.commands.end() || trim(chosen->text).empty())
    throw std::runtime_error("This RUN line expands to nothing.");
  const RunFile &runFile = test.runFiles.front();
  for (const Plan::Command &command : plan.commands)
    if (auto problem = unknownSubstitutionIn(command, plan, *runFile.script);
        problem && problem->severity == Severity::Error)
      throw std::runtime_error(problem->message);

  std::string folder = renewKeptFolder(test);
  RunPaths paths(test, runFile, plan, /*alwaysMirror=*/false, folder);
  std::string text = paths.resolve(chosen->text);
  plan.commands.erase(chosen, plan.commands.end());

  // Pipes that only print leave nothing that a later command could need.
  std::string failure;
  if (!areIndependent(plan))
    execute({.test = test,
             .runFile = runFile,
             .plan = plan,
             .slots = slots,
             .stop = stop,
             .onCommand =
                 [&](const CommandId &, const CommandOutcome &outcome) {
                   failure = outcome.failure ? outcome.failure->message : "";
                   return !outcome.failure;
                 },
             .keptFolder = folder});
  if (!failure.empty())
    throw std::runtime_error("An earlier RUN line fails: " + failure);

  std::vector<std::string> steps{"cd " + paths.startFolder()};
  if (std::string exports = exportsFor(plan); !exports.empty())
    steps.push_back("export" + exports);
  for (const Plan::Command &command : plan.commands) {
    Speller earlier(paths.resolve(command.text), plan);
    for (const Stage &stage : earlier.stages())
      if (isOneOf(programOf(stage), {"cd", "pushd", "popd", "export", "unset", "umask", "ulimit"}))
        steps.push_back(earlier.program(stage));
  }
  Speller speller(std::move(text), plan);
  steps.push_back(speller.whole());
  auto tool = std::ranges::find_if(speller.stages(), [](const Stage &stage) {
    std::string_view name = programOf(stage);
    return !name.empty() && !isShellBuiltin(name) && !isOneOf(name, {"rm", "mkdir", "cat", "cp"});
  });
  return {fmt::format("({})", fmt::join(steps, " && ")),
          speller.program(tool == speller.stages().end() ? speller.stages().front() : *tool)};
}

} // namespace filecheck
