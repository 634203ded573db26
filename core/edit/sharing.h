// Gives the drafts of several calls their prefixes, so that what they agree on is written once.
#pragma once

#include "core/edit/draft.h"

namespace filecheck {

struct Prefix {
  std::string_view name;
  std::vector<size_t> readers; ///< The calls that enable it, in order.
};

/// The prefixes of the calls that read a line, those with the most readers first.
std::vector<Prefix> prefixesAt(const Document &document, uint32_t line);

/// One directive to be written.
struct PrefixedLine {
  std::string_view prefix;
  DraftLine line;
  /// The output line that it is for, in each call where that is known.
  std::vector<std::pair<size_t, uint32_t>> targets;
};

using Drafts = std::map<size_t, Draft>; ///< By call.

/// Lines of which each call reads just its own draft. All readers of each of `prefixes` have one.
/// Empty if calls disagree and no prefix tells them apart.
std::vector<PrefixedLine> sharePrefixes(const Drafts &drafts, std::span<const Prefix> prefixes);

/// For each call, the indices of the lines whose patterns all the drafts have, in one order.
std::map<size_t, std::vector<size_t>> commonLines(const Drafts &drafts, bool suffixesCount);

} // namespace filecheck
