#include "server/run/result/last_word.h"

#include <fmt/format.h>

namespace filecheck {

std::vector<size_t> overruledCalls(const Test &test, const JoinedCalls &joined,
                                   const Analysis &analysis) {
  std::vector<size_t> calls;
  for (size_t call = 0; call < joined.calls.size(); ++call) {
    const CapturedCall *captured = joined.captured[call];
    if (!captured || captured->stale || !captured->real.status)
      continue;
    std::optional<int> ours = analysis.results[call].status;
    if (!ours || (*ours == 0) != (*captured->real.status == 0))
      calls.push_back(call);
  }
  if (!calls.empty() && !joined.run->madeFrom(*test.text))
    calls.clear();
  return calls;
}

Diagnostic describeOverruling(const Test &test, const Call &call, const RealAnswer &answer) {
  bool passes = answer.status == 0U;
  Diagnostic diagnostic{call.location.file.empty() ? call.location.range : test.text->lineRange(0),
                        passes == call.negated ? Severity::Error : Severity::Information,
                        "suite-filecheck"};
  diagnostic.message =
      passes ? fmt::format("the suite's FileCheck passes {}{}", call.name,
                           call.negated ? ", but `not` expects it to fail"
                                        : ", although our matcher does not; its verdict stands")
             : fmt::format("the suite's FileCheck fails, although our matcher does not; its "
                           "verdict stands:\n{}",
                           answer.message);
  diagnostic.notes.push_back({call.location, fmt::format("{} runs {}", call.name, answer.program)});
  const CheckLines &lines = call.checkLines;
  if (uint32_t line = answer.line - lines.numberOfFirst + lines.first;
      answer.line >= lines.numberOfFirst && line < test.text->lineCount() && !call.negated)
    diagnostic.range = test.text->lineRange(line);
  return diagnostic;
}

} // namespace filecheck
