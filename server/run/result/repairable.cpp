#include "server/run/result/repairable.h"

#include <algorithm>

namespace filecheck {

std::optional<std::vector<bool>> repairableCalls(const JoinedCalls &joined, const Report &report) {
  if (report.verdict != Verdict::Fail || joined.stale ||
      joined.run->state != Run::State::Finished || hasFailedCommand(*joined.run))
    return std::nullopt;
  std::vector<bool> calls;
  calls.reserve(joined.captured.size());
  for (const CapturedCall *captured : joined.captured)
    calls.push_back(captured && captured->decides);
  for (size_t call : report.overruledCalls)
    calls[call] = false;
  return calls;
}

bool hasFailedCommand(const Run &run) {
  return std::ranges::any_of(run.problems, [](const RunProblem &problem) {
    return problem.severity == Severity::Error && problem.code != "other-check-file";
  });
}

} // namespace filecheck
