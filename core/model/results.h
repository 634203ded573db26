// What became of each directive in a call, for marking the test and the output.
#pragma once

#include "core/model/analysis.h"

namespace filecheck {

struct Search;

struct DirectiveResult {
  enum class State {
    Passed,
    Failed,
    NotJudged, ///< It is malformed, or it depends on a line that failed.
  };
  struct Capture {
    std::string_view name;
    Range range;
  };
  /// Its ranges are in `Output::original()`.
  struct Match {
    Range range;
    bool failed = false; ///< A NOT that matched, a match on the wrong line, or a near miss.
    std::vector<Capture> captures;
  };

  uint32_t directive = 0; ///< An index into the call's `CheckFile::directives`.
  Range range;            ///< In the document.
  State state = State::NotJudged;
  std::vector<Match> matches; ///< Several for a COUNT, and none for a NOT that holds.
};

/// The directives that a call reads on lines `[firstLine, endLine)`. Empty without an output.
std::vector<DirectiveResult> resultsOf(const Analysis &analysis, size_t call,
                                       uint32_t firstLine = 0, uint32_t endLine = UINT32_MAX);

/// The searches that say where a directive is in the output, or was looked for, in output order.
std::vector<const Search *> finalSearches(const Trace &trace, uint32_t directive);

} // namespace filecheck
