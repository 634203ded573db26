// Searches the output for one pattern, given the values of its variables.
#pragma once

#include "core/match/trace.h"
#include "core/regex/searcher.h"

namespace filecheck {

/// The text that each of a directive's numeric blocks must match, by `Pattern::numbers`. An entry
/// is absent when the block has no expression, or the expression has no value.
std::vector<std::optional<std::string>> evaluateNumbers(const CheckFile &checks, uint32_t directive,
                                                        std::span<const std::string_view> values);

class PatternSearcher {
public:
  struct Result {
    Outcome outcome; ///< `Matched`, `NotFound`, `Undefined`, `Overflow` or `TooExpensive`.
    Span match;
  };

  PatternSearcher(const CheckFile &checks, std::string_view output)
      : checks_(checks), output_(output) {}

  /// `values` has an entry for each mention. Those of uses are read; on a match, the others are
  /// set.
  Result search(uint32_t directive, Span range, std::span<std::string_view> values);

private:
  const CheckFile &checks_;
  std::string_view output_;
  regex::Searcher searcher_;
  std::vector<std::string_view> holes_;
};

/// Where a directive would match in another range of a trace's output, with the values that it had.
std::optional<Span> searchAgain(const Trace &trace, uint32_t directive, Span range);

} // namespace filecheck
