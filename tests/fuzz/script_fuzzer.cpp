// Any text gives a script, commands and calls whose places lie in it, and an edit gives the script
// that a fresh parse gives.
#include "core/script/condition.h"
#include "core/script/expand.h"
#include "core/script/implied_script.h"
#include "core/script/spelled_calls.h"
#include "core/script/unknown_substitutions.h"

#include <cstdlib>

using namespace filecheck;

namespace {

void require(bool condition) {
  if (!condition)
    std::abort();
}

void checkCalls(const Script &script, const std::vector<Substitution> &table, const Text &text) {
  for (const SpelledCall &spelled : findSpelledCalls(script, table, "/folder/test.c").calls) {
    for (const Argument &argument : spelled.call.arguments) {
      for (const auto &[offset, location] : argument.origins) {
        std::string_view spelling = text.slice(location.range);
        require(!spelling.empty() && argument.text.compare(offset, spelling.size(), spelling) == 0);
      }
    }
  }
}

void checkCommands(const Script &script, const std::vector<Substitution> &table) {
  PercentNames names = percentNamesOf(script);
  auto holds = [](std::string_view condition) { return evaluateCondition(condition, {}); };
  for (const Spelled &command : expandScript(script, table, holds).commands) {
    for (Dialect dialect : {Dialect::Bash, Dialect::Internal}) {
      for (const Stage &stage : parseShell(command, dialect)) {
        unknownSubstitution(stage, names);
        for (const Word &word : stage.words)
          require(!word.source.empty() && word.source.end <= command.size());
      }
    }
    std::vector<Stage> quoted = parseShell(Spelled(shellQuoted(command.text())), Dialect::Bash);
    require(quoted.size() == 1 && quoted[0].words.size() == 1 &&
            quoted[0].words[0].text() == command.text());
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const std::vector<Substitution> table = builtinSubstitutions({});
  std::string bytes(reinterpret_cast<const char *>(data), size);
  Text text(bytes);
  Script script = parseScript(text);
  checkCalls(script, table, text);
  checkCommands(script, table);
  for (const HeaderFormat &format : shippedHeaderFormats())
    checkCalls(impliedScript(text, format.files, readHeader(text, format), ""), table, text);

  Text before(bytes.erase(size / 3, size / 4));
  Script old = parseScript(before);
  Script edited = editScript(old, before, text).value_or(old);
  require(edited.identity() == script.identity() && edited.parts == script.parts);
  return 0;
}
