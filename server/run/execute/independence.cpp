#include "server/run/execute/independence.h"

#include "core/script/spelled_calls.h"
#include "server/run/execute/includes.h"

#include <algorithm>

namespace filecheck {
namespace {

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

bool staysInPlace(const Stage &stage, const StandIns &standIns) {
  size_t program = invocationOf(stage).program;
  if (program == stage.words.size())
    return false;
  const std::string &name = stage.words[program].text();
  if (isInterpreter(name) || name.starts_with(placeholder::folder) || standIns.isScript(name))
    return false;
  if (isFileCheck(name))
    return true;
  std::string_view previous;
  for (size_t at = 0; at < stage.words.size(); previous = stage.words[at++].text()) {
    std::string_view word = stage.words[at].text();
    size_t slash = word.find('/');
    bool isProgram = at <= program && word.find('=') == word.npos;
    if (slash != word.npos && !isProgram && word != placeholder::test && word != "/dev/null" &&
        !namesIncludeFolder(slash == 0 ? previous : word.substr(0, slash)))
      return false;
  }
  return true;
}

} // namespace

bool areIndependent(const Plan &plan) {
  return std::ranges::all_of(plan.commands, [&](const Plan::Command &command) {
    return isPlainPipe(command, plan.dialect);
  });
}

bool nameNoOtherPlace(const Plan &plan, const StandIns &standIns) {
  for (const Plan::Command &command : plan.commands)
    for (const Stage &stage : parseShell(Spelled(command.text), plan.dialect))
      if (!command.text.empty() && !staysInPlace(stage, standIns))
        return false;
  return true;
}

} // namespace filecheck
