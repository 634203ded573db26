#include "server/run/runner/update_script.h"

#include "core/features/repair/generated.h"
#include "core/script/paths.h"
#include "core/script/shell.h"
#include "core/script/substitutions.h"
#include "core/text/characters.h"
#include "server/run/execute/run_paths.h"
#include "server/run/settings/trust.h"
#include "server/run/system/bash.h"
#include "server/run/system/limits.h"
#include "server/run/system/replace.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Each takes a test as its one argument, finds its tools on `PATH`, and rewrites the test.
constexpr std::array<std::string_view, 5> knownScripts{
    "update_test_checks.py", "update_llc_test_checks.py", "update_cc_test_checks.py",
    "update_mir_test_checks.py", "update_analyze_test_checks.py"};

/// A script reads its flags from these lines, and some flags name a program.
std::vector<std::string_view> flagLinesOf(const Text &text) {
  std::vector<std::string_view> lines;
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    if (text.line(line).find("UTC_ARGS:") != npos)
      lines.push_back(text.line(line).substr(text.line(line).find("UTC_ARGS:")));
  return lines;
}

std::string_view lastLineOf(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('\n') + 1);
  return text.substr(text.rfind('\n') + 1);
}

} // namespace

std::string findUpdateScript(const Test &test) {
  Text firstLine{std::string(test.text->line(0))};
  auto known = std::ranges::find(knownScripts, baseName(updateScriptOf(firstLine).value_or("")));
  if (known == knownScripts.end() || test.path.empty() || !test.runsItself())
    return {};
  for (const std::string &folder : foldersAbove(test.path)) {
    for (std::string_view utils : {"utils", "llvm/utils"}) {
      std::string script = resolvePath(resolvePath(folder, utils), *known);
      auto isAllowed = [&](const std::string &path) {
        return !isWithin(path, folder) || path == folder || isTrusted(path, *test.settings);
      };
      if (isFile(script) && isAllowed(script) &&
          std::ranges::all_of(foldersAbove(script), isAllowed))
        return script;
    }
    if (exists(resolvePath(folder, ".git")))
      break;
  }
  return {};
}

std::string runUpdateScript(const Test &test, const std::string &script, const Plan &plan,
                            const std::stop_token &stop) {
  std::string_view name = baseName(script);
  Text saved(readFile(test.path, limits::testFile));
  if (flagLinesOf(saved) != flagLinesOf(*test.text))
    throw std::runtime_error(fmt::format("{} runs with edited UTC_ARGS once they are saved", name));

  // The scripts know neither a byte order mark nor CRLF.
  std::string_view bytes = test.text->bytes();
  std::string_view mark = bytes.starts_with(byteOrderMark) ? byteOrderMark : "";
  std::string_view ending = test.text->lineEnding(0);

  // The mirror's names are harmless, which matters since the scripts hand them to a shell.
  RunPaths paths(test, test.runFiles.front(), plan, true);
  std::string copy = paths.resolve(std::string(placeholder::test));
  writeFile(copy, replaced(std::string(bytes.substr(mark.size())), ending, "\n"));

  Environment environment = plan.environment;
  environment["PYTHONUTF8"] = "1";
  environment["PYTHONPYCACHEPREFIX"] = cacheFolder() + "/python";
  CommandResult result = Bash(paths.scratch(), paths.startFolder(), environment)
                             .run(fmt::format("python3 {} {}", shellQuoted(script), copy),
                                  test.settings->timeout(), stop);
  if (result.end == CommandResult::End::TimedOut)
    throw std::runtime_error(fmt::format("{} did not end within `timeoutSeconds`", name));
  if (!result.succeeded())
    throw std::runtime_error(fmt::format("{} failed: {}", name, lastLineOf(result.errors)));

  return std::string(mark) +
         replaced(paths.restore(readFile(copy, limits::testFile)), "\n", ending);
}

} // namespace filecheck
