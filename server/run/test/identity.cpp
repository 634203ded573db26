// Identities are written into the notes of held scripts, so what they hash may never change.
#include "server/run/test/identity.h"

#include "core/host/comments.h"
#include "core/script/spelled_calls.h"
#include "core/text/substrings.h"
#include "server/run/system/hash.h"

namespace filecheck {
namespace {

/// Whatever is given such a file may run it, under a name that only the suite's config knows.
bool isScriptItself(const RunFile &runFile, const Text &text) {
  return text.line(0).starts_with("#!/") ||
         endsWithAny(runFile.path, {".sh", ".bash", ".py", ".pl", ".rb", ".lua"});
}

/// Whether it is a comment that holds a directive, or the start of one.
bool isCheckLine(std::string_view line, const SpelledCalls &calls) {
  LineStart start = startOf(line);
  std::string_view text = trim(line.substr(start.column));
  return start.inComment && std::ranges::any_of(calls.calls, [&](const SpelledCall &spelled) {
           return std::ranges::any_of(spelled.call.flags().prefixes, [&](const FlagValue &prefix) {
             return text.starts_with(prefix.text) || prefix.text.starts_with(text);
           });
         });
}

void addCode(Hasher &hasher, const RunFile &runFile, const Text &text, const FilePart &part) {
  for (uint32_t line = part.first; line < std::min(part.end, text.lineCount()); ++line) {
    std::string_view code = trim(text.line(line));
    bool isRemark = code.empty() || (code[0] == '#' && !runFile.calls->executed.filtered);
    if (!isRemark && !isCheckLine(text.line(line), *runFile.calls))
      hasher.add(text.line(line));
  }
}

} // namespace

bool executesText(const RunFile &runFile, const Text &text) {
  return runFile.calls->executesTest || !runFile.calls->executed.parts.empty() ||
         isScriptItself(runFile, text);
}

void identify(RunFile &runFile, const Text &text, const Settings &settings) {
  Hasher hasher;
  hasher.add(runFile.script->identity());
  for (const auto &[name, value] : settings.substitutions)
    hasher.add(name, value);
  // A script that is half typed is as dangerous as a RUN line that is.
  if (runFile.calls->executesTest) {
    for (uint32_t line = 0; line < text.lineCount(); ++line)
      if (std::string_view code = trim(text.line(line)); !code.empty() && code[0] != '#')
        hasher.add(text.line(line));
  } else if (executesText(runFile, text)) {
    runFile.identityOfLines = hasher.value();
    hasher.add("with its code");
    const std::set<std::string> &parts = runFile.calls->executed.parts;
    if (parts.contains("") || isScriptItself(runFile, text))
      addCode(hasher, runFile, text, {});
    for (const FilePart &part : runFile.script->parts)
      if (parts.contains(part.name))
        addCode(hasher, runFile, text, part);
  }
  runFile.identity = hasher.value();
}

} // namespace filecheck
