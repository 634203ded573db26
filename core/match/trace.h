// The record of one call: every search that it made, with its range, match and bindings.
#pragma once

#include "core/match/alignment.h"
#include "core/match/output.h"
#include "core/syntax/check_file.h"

namespace filecheck {

enum class Outcome : uint8_t {
  Matched,
  Absent,     ///< A NOT found nothing.
  Overlapped, ///< A DAG's match was taken by an earlier one of its group, so it searched on.

  // Only in a recovered trace.
  Skipped, ///< Not judged: it is malformed, or depends on a line that failed.
  Assumed, ///< Where recovery took a failed or skipped directive to be, in order to go on.

  // Failures.
  NotFound,
  WrongLine, ///< A NEXT, SAME or EMPTY matched, on another line than it must.
  Excluded,  ///< A NOT matched.
  Undefined, ///< A variable that it uses has no value.
  Overflow,  ///< An expression divides by zero, or is negative in an unsigned format.
  TooExpensive,
};

/// Spans are in `Trace::text()`.
struct Search {
  /// An index into `CheckFile::directives`. The implicit NOTs are numbered after the directives.
  uint32_t directive = 0;
  Span range;
  Span match;
  uint32_t firstValue = 0; ///< In `Trace::values`.
  uint32_t earlier = none; ///< The search before this one for the same directive.
  Outcome outcome = Outcome::Matched;

  /// Whether `match` and the values of its definitions are real.
  bool found() const {
    return outcome == Outcome::Matched || outcome == Outcome::Overlapped ||
           outcome == Outcome::WrongLine || outcome == Outcome::Excluded;
  }
};

/// What else is in the output, near a directive that failed.
struct Clues {
  /// What they depend on, besides the inputs of the search.
  struct Scope {
    Span nearMissRange;
    uint32_t blockBegin = 0;
    Directive::Kind kind{};
    bool nearby = false; ///< Only the text around the search was read.

    bool operator==(const Scope &) const = default;
  };

  Scope scope;
  std::vector<Alignment> nearMisses; ///< In the searched range.
  std::optional<Span> earlier;       ///< A match before that range.
  std::optional<Span> later;         ///< A match after it.
};

/// Recovery's best guess at what happened to the text that a directive wants.
enum class Cause : uint8_t {
  Unknown,
  Changed,    ///< It is `Failure::nearMiss`.
  Displaced,  ///< It is intact, on another line than a NEXT, SAME or EMPTY allows.
  Dropped,    ///< It is gone, and the output goes on with what the next directive wants.
  Replaced,   ///< Something unlike it is on the line where it must be.
  Earlier,    ///< It is `Clues::earlier`, which the search had already passed.
  LabelEarly, ///< It is `Clues::later`, cut off because the next label matched too soon.
};

struct Failure {
  uint32_t search = 0;
  uint32_t previous = none; ///< The search whose match it had to follow.
  uint32_t next = none;     ///< The search whose match ends its range: a label's, or after a NOT.
  /// For each mention, the search that last defined its variable, or `none`.
  std::vector<uint32_t> definers;

  // Only in a recovered trace.
  Cause cause = Cause::Unknown;
  std::shared_ptr<const Clues> clues;
  const Alignment *nearMiss = nullptr; ///< One of `clues->nearMisses`.
};

/// Immutable once made.
class Trace {
public:
  std::shared_ptr<const CheckFile> checks;
  std::shared_ptr<const Output> output;
  /// In FileCheck's order: a label is searched before its block and again at the block's end, and
  /// a NOT after the match that follows it. An implicit NOT is here only if it fails.
  std::vector<Search> searches;
  std::vector<std::string_view> values;
  std::vector<uint32_t> lastSearch; ///< By directive; `none` if it was never reached.
  std::vector<Failure> failures;    ///< In the order of `searches`.
  bool complete = true;             ///< False if it was stopped.

  /// The canonical output that was searched.
  const Text &text() const { return output->canonical(checks->flags.strictWhitespace); }
  std::string_view slice(Span span) const { return text().bytes().substr(span.begin, span.size()); }
  uint32_t lineOf(uint32_t offset) const { return text().positionOf(offset).line; }
  Range originalRange(Span span) const {
    return output->originalRange(span, checks->flags.strictWhitespace);
  }

  /// Null for an implicit NOT.
  const Directive *directiveOf(const Search &search) const {
    return search.directive < checks->directives.size() ? &checks->directives[search.directive]
                                                        : nullptr;
  }
  const Pattern &patternOf(const Search &search) const { return checks->pattern(search.directive); }

  /// The text of each of the pattern's mentions: what a use read, and what a definition bound.
  /// A variable without a value has a null `data()`.
  std::span<const std::string_view> valuesOf(const Search &search) const {
    return std::span(values).subspan(search.firstValue, patternOf(search).mentions.size());
  }
  /// Where in `text()` a value was captured. Absent for the value of a `-D`.
  std::optional<Span> spanOf(std::string_view value) const;

  /// The failure of a search, or null.
  const Failure *failureOf(uint32_t search) const;
  /// A directive's failure, or null.
  const Failure *failureOfDirective(uint32_t directive) const;
};

} // namespace filecheck
