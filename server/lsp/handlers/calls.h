// What several features need to know about a test's calls.
#pragma once

#include "server/lsp/snapshot/snapshot.h"

namespace filecheck::lsp {

/// Pass, Fail or NotRun. Under `not`, a call passes when FileCheck fails.
inline Verdict verdictOfCall(const Checked &checked, size_t call) {
  const std::optional<int> &status = checked.analysis.results[call].status;
  if (!status)
    return Verdict::NotRun;
  bool negated = checked.analysis.document->calls()[call].negated;
  return (*status == 0) != negated ? Verdict::Pass : Verdict::Fail;
}

inline bool holdsLine(Range range, uint32_t line) {
  return range.start.line <= line && line <= range.end.line;
}

/// The calls that a RUN command of the test's own spells.
inline std::vector<size_t> callsOf(const Document &document, const Step &command) {
  std::vector<size_t> found;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const Location &location = document.calls()[call].location;
    if (location.file.empty() && holdsLine(command.range, location.range.start.line))
      found.push_back(call);
  }
  return found;
}

} // namespace filecheck::lsp
