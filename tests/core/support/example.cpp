#include "tests/core/support/example.h"

#include "core/script/spelled_calls.h"

#include <fmt/format.h>
#include <ostream>

namespace filecheck {
namespace {

std::vector<Call> callsOf(const Text &text, std::vector<std::string> flags) {
  std::vector<Call> calls;
  for (SpelledCall &spelled :
       findSpelledCalls(parseScript(text), builtinSubstitutions({}), "/tests/example.c").calls)
    calls.push_back(std::move(spelled.call));
  if (calls.empty()) {
    flags.emplace_back("example.c");
    calls.push_back({.name = "the call", .commandLine = parseCommandLine(flags)});
  }
  for (Call &call : calls)
    call.flagsConfirmed = call.flagsComplete;
  return calls;
}

} // namespace

Example::Example(std::string_view marked, std::vector<std::string> outputs,
                 std::vector<std::string> flags) {
  std::string plain;
  Position here;
  auto eat = [&](std::string_view marker) {
    bool seen = marked.starts_with(marker);
    marked.remove_prefix(seen ? marker.size() : 0);
    return seen;
  };
  while (!marked.empty()) {
    if (eat("‸")) {
      cursor = here;
    } else if (eat("«")) {
      ranges.push_back({here, here});
    } else if (eat("»")) {
      ranges.back().end = here;
    } else {
      plain += marked.front();
      marked.remove_prefix(1);
      here =
          plain.back() == '\n' ? Position{here.line + 1, 0} : Position{here.line, here.column + 1};
    }
  }

  auto text = std::make_shared<Text>(std::move(plain));
  std::vector<CallOutput> inputs;
  inputs.reserve(outputs.size());
  for (std::string &output : outputs)
    inputs.push_back({std::make_shared<Output>(std::move(output))});
  analysis = analyse(std::make_shared<Document>(text, callsOf(*text, std::move(flags))), inputs);
}

std::vector<std::string> Example::summarise(std::span<const Diagnostic> diagnostics) const {
  std::vector<std::string> lines;
  for (const Diagnostic &diagnostic : diagnostics)
    lines.push_back(fmt::format("{} {} «{}»", diagnostic.range.start.line + 1, diagnostic.code,
                                slice(diagnostic.range)));
  return lines;
}

std::ostream &operator<<(std::ostream &stream, const Range &range) {
  return stream << range.start.line << ':' << range.start.column << '-' << range.end.line << ':'
                << range.end.column;
}

std::ostream &operator<<(std::ostream &stream, const Diagnostic &diagnostic) {
  return stream << diagnostic.range << ' ' << diagnostic.code << ": " << diagnostic.message;
}

} // namespace filecheck
