// Finds the directives that a line diff drops in one place, and that fit a line in another.
#pragma once

#include "core/features/repair/pairing.h"

#include <map>

namespace filecheck::repairing {

/// By output line, the directive that has moved there. `lines` is from `pairWithLines`.
std::map<uint32_t, uint32_t> findMoves(const OutputSearcher &searcher, Section section,
                                       std::span<const uint32_t> lines);

} // namespace filecheck::repairing
