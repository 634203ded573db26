// A line diff of a label block's directives against its part of the output.
#pragma once

#include "core/features/repair/environment.h"
#include "core/features/repair/output_searcher.h"

#include <map>
#include <stop_token>

namespace filecheck::repairing {

/// The directives between two labels, and the output between the labels' matches.
struct Section {
  bool is(uint32_t index, Directive::Kind kind) const {
    return index < directives.end && checks->directives[index].kind == kind;
  }
  bool isTied(uint32_t index) const {
    return index < directives.end && checks->directives[index].isTiedToLine();
  }

  const CheckFile *checks = nullptr;
  DirectiveSpan directives;
  Span output;
};

/// The least `Similarity` at which a directive that may match on any line is taken to mean one.
constexpr double leastFreeSimilarity = 0.6;

/// For each directive of the section, the output line that it is about, in the cheapest way to
/// repair them all. It is `none` for a directive whose line is gone, and for a NOT or a DAG.
std::vector<uint32_t> pairWithLines(OutputSearcher &searcher, const Environment &environment,
                                    Section section, const std::stop_token &stop);

/// By output line, the directive that `pairWithLines` gave no line in `lines`, and that fits there.
std::map<uint32_t, uint32_t> findMoves(const OutputSearcher &searcher, Section section,
                                       std::span<const uint32_t> lines);

} // namespace filecheck::repairing
