// A line diff of a label block's directives against its part of the output.
#pragma once

#include "core/analysis/repair/environment.h"
#include "core/analysis/repair/probe.h"

#include <stop_token>

namespace filecheck::mending {

/// The directives between two labels, and the output between the labels' matches.
struct Section {
  Span directives;
  Span output;
};

/// The least `Likeness` at which a directive that may match on any line is taken to mean one.
constexpr double leastFreeLikeness = 0.6;

/// For each directive of the section, the output line that it is about, in the cheapest way to
/// mend them all. It is `none` for a directive whose line is gone, and for a NOT or a DAG.
std::vector<uint32_t> pairWithLines(Probe &probe, const Environment &environment, Section section,
                                    const std::stop_token &stop);

} // namespace filecheck::mending
