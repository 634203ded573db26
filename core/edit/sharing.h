// Gives the drafts of several calls their prefixes, so that what they agree on is written once.
#pragma once

#include "core/edit/draft.h"

#include <algorithm>

namespace filecheck {

struct Prefix {
  std::string_view name;
  std::vector<size_t> readers; ///< The calls that enable it, in order.
};

/// The prefixes of the calls that read a line, those with the most readers first.
std::vector<Prefix> prefixesAt(const Document &document, uint32_t line);

/// Keeps the prefixes that only `calls` read, and then the calls that have one of them.
template <typename Value>
void keepOwnPrefixes(std::vector<Prefix> &prefixes, std::map<size_t, Value> &calls) {
  std::erase_if(prefixes, [&](const Prefix &prefix) {
    return !std::ranges::all_of(prefix.readers, [&](size_t call) { return calls.contains(call); });
  });
  std::erase_if(calls, [&](const auto &entry) {
    return std::ranges::none_of(prefixes, [&](const Prefix &prefix) {
      return std::ranges::count(prefix.readers, entry.first);
    });
  });
}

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
