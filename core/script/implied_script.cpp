#include "core/script/implied_script.h"

#include "core/script/compiletest.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck {
namespace {

/// Quotes each for both the shell and the substitutions, so that it stays one word of text.
Spelled literals(std::span<const Spelled> words) {
  Spelled result;
  for (Spelled word : words) {
    word.replace("'", Spelled("'\\''"));
    word.replace("%", Spelled("%%"));
    result.append(" '");
    result.append(word);
    result.append("'");
  }
  return result;
}

Step stepOf(HeaderCall call, std::string_view producer, bool rustc) {
  // rustc rejects a second edition.
  bool hasEdition =
      contains(producer, "--edition") || contains(literals(call.arguments).text(), "--edition");
  // Any other command of the `commands` setting gets only the flags that the test spells.
  bool takesImplied = rustc && containsIgnoringCase(producer, "rustc");
  for (const std::string &flag :
       takesImplied ? compiletest::impliedFlags(call) : std::vector<std::string>())
    if (!hasEdition || !flag.starts_with("--edition"))
      call.arguments.emplace_back(flag);

  Spelled command(producer);
  command.replace("%{revision}", Spelled(literals({&call.revision, 1}).text().substr(1)));
  command.replace("%{compile-flags}", literals(call.arguments));
  if (!contains(producer, "FileCheck")) {
    command.append(producer.empty() ? "FileCheck %s" : " | FileCheck %s");
    command.append(literals(call.flags));
  }
  return {Keyword::Run, call.range, call.revision.text(), std::move(command),
          rustc ? compiletest::conditionOf(call) : ""};
}

} // namespace

Script impliedScript(const Text &text, std::string_view path, Header header,
                     std::string_view producer) {
  bool rustc = path.ends_with(".rs") && !header.calls.empty();
  bool compiles = rustc && producer.empty() && compiletest::checksCodegen(path, text);
  if (header.calls.empty())
    header.calls.push_back({text.lineRange(0)});

  Script script{.otherPrefixes = std::move(header.otherPrefixes),
                .canRun = compiles || !producer.empty()};
  for (const HeaderCall &call : header.calls)
    script.steps.push_back(stepOf(
        call, compiles ? compiletest::producerOf(call, path) : std::string(producer), rustc));
  auto shouldFail = [](const HeaderCall &call) {
    return std::ranges::count(call.directives, "should-fail") > 0;
  };
  if (rustc && std::ranges::any_of(header.calls, shouldFail))
    script.expectedFailures.emplace_back("*");
  return script;
}

} // namespace filecheck
