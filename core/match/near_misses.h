// Finds the lines that a failing directive most likely meant.
#pragma once

#include "core/match/trace.h"

namespace filecheck {

/// The line after the one that `offset` is on, if it starts before `end`.
std::optional<Span> lineAfter(std::string_view output, uint32_t offset, uint32_t end);

/// The one line on which a NEXT, SAME or EMPTY that searches `range` may match.
std::optional<Span> requiredLine(std::string_view output, const Directive &directive, Span range);

/// By piece, the text that a use or an expression stands for. It points into `numbers`, which is
/// from `evaluateNumbers`.
std::vector<std::string_view> expectedTexts(const Pattern &pattern,
                                            std::span<const std::string_view> values,
                                            std::span<const std::optional<std::string>> numbers);

/// Like `align`, but a back-reference is compared with what its definition stands opposite.
std::optional<Alignment> alignInFull(const Pattern &pattern,
                                     std::span<const std::string_view> expected,
                                     std::string_view output, Span line,
                                     const AlignOptions &options = {});

/// A few alignments of a search's pattern with lines in `range`, the most alike first. The line
/// that a NEXT or SAME is tied to is always compared. The work is bounded, whatever the range.
std::vector<Alignment> findNearMisses(const Trace &trace, const Search &search, Span range);

/// What each of a pattern's mentions stands opposite in an alignment; null where nothing does.
std::vector<std::string_view> valuesFrom(const Pattern &pattern, const Alignment &alignment,
                                         std::string_view output);

} // namespace filecheck
