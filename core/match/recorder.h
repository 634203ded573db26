// Makes searches, binds their variables and writes them to a trace.
//
// A search depends only on its pattern, its range and the values that it reads. So after an edit
// the whole algorithm runs again, and every search whose three inputs are unchanged is copied from
// the last trace. That needs no labels, and cannot drift from a fresh run.
#pragma once

#include "core/match/pattern_searcher.h"
#include "core/match/variables.h"

namespace filecheck {

class Recorder {
public:
  /// `memo` may be null, or a trace of any version of the document.
  Recorder(std::shared_ptr<const CheckFile> checks, std::shared_ptr<const Output> output,
           const Trace *memo);

  /// Returns the index of the new search. Its outcome is one of `PatternSearcher`'s, or `Skipped`
  /// for a malformed directive.
  uint32_t search(uint32_t directive, Span range);
  /// Records and binds a guess. Variables without a value learn theirs from it.
  uint32_t assume(uint32_t directive, Span range, Span match,
                  std::span<const std::string_view> values);
  /// Forgets the last search, but not what it bound.
  void retract();

  /// What recovery found out when it last met the same search, if it did.
  std::shared_ptr<const Clues> rememberedClues(uint32_t search) const;

  Search &operator[](uint32_t search) { return trace_.searches[search]; }
  Trace &trace() { return trace_; }
  Variables &variables() { return variables_; }
  PatternSearcher &searcher() { return searcher_; }

private:
  Search &append(uint32_t directive, Span range);
  /// The memo's index of a search with the same inputs, or `none`.
  uint32_t recall(const Search &search, const Pattern &pattern) const;
  uint32_t counterpart(uint32_t directive) const;

  Trace trace_;
  Variables variables_;
  PatternSearcher searcher_;
  const Trace *memo_;
  // The directives before `sharedPrefix_` and from `sharedSuffix_` on are also in the memo.
  uint32_t sharedPrefix_ = 0;
  uint32_t sharedSuffix_ = none;
};

} // namespace filecheck
