#include "core/edit/sharing.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// A stretch of each call's draft.
using Stretches = std::map<size_t, std::span<const DraftLine>>;

/// Chooses prefixes so that each call with something to check reads exactly one of them.
class Cover {
public:
  Cover(const Stretches &stretches, std::span<const Prefix> prefixes) : stretches_(stretches) {
    for (const Prefix &prefix : prefixes)
      if (std::ranges::all_of(prefix.readers, [&](size_t call) {
            return std::ranges::equal(stretches.at(call), stretches.at(prefix.readers.front()),
                                      &DraftLine::readsLike);
          }))
        agreed_.push_back(&prefix);
  }

  bool appendTo(std::vector<PrefixedLine> &lines) {
    if (!search())
      return false;
    for (const Prefix *prefix : chosen_) {
      std::span<const DraftLine> stretch = stretches_.at(prefix->readers.front());
      for (size_t index = 0; index < stretch.size(); ++index) {
        lines.push_back({prefix->name, stretch[index]});
        for (size_t call : prefix->readers)
          lines.back().targets.emplace_back(call, stretches_.at(call)[index].outputLine);
      }
    }
    return true;
  }

private:
  bool isCovered(size_t call) const {
    return std::ranges::any_of(
        chosen_, [&](const Prefix *prefix) { return std::ranges::count(prefix->readers, call); });
  }

  bool search() {
    auto open = std::ranges::find_if(stretches_, [&](const auto &entry) {
      return !entry.second.empty() && !isCovered(entry.first);
    });
    if (open == stretches_.end())
      return true;
    for (const Prefix *prefix : agreed_) {
      if (!std::ranges::count(prefix->readers, open->first) ||
          std::ranges::any_of(prefix->readers, [&](size_t call) { return isCovered(call); }))
        continue;
      chosen_.push_back(prefix);
      if (--stepsLeft_ > 0 && search())
        return true;
      chosen_.pop_back();
    }
    return false;
  }

  const Stretches &stretches_;
  std::vector<const Prefix *> agreed_;
  std::vector<const Prefix *> chosen_;
  int stepsLeft_ = 2000; // exact cover is exponential
};

/// Hunt and Szymanski's method, which is quick while few lines repeat.
std::vector<int> longestCommon(std::span<const int> first, std::span<const int> second) {
  std::map<int, std::vector<uint32_t>> places; // in `second`, the last first
  for (size_t index = second.size(); index-- > 0;)
    places[second[index]].push_back(index);
  struct Node {
    uint32_t place;
    uint32_t previous;
  };
  std::vector<Node> nodes;
  std::vector<uint32_t> ends; // for each length, the node of the subsequence that ends soonest
  for (int item : first) {
    for (uint32_t place : places[item]) {
      auto end = std::ranges::lower_bound(ends, place, {},
                                          [&](uint32_t node) { return nodes[node].place; });
      if (end != ends.end() && nodes[*end].place == place)
        continue;
      nodes.push_back({place, end == ends.begin() ? none : end[-1]});
      (end == ends.end() ? ends.emplace_back() : *end) = nodes.size() - 1;
    }
  }
  std::vector<int> common(ends.size());
  uint32_t node = ends.empty() ? none : ends.back();
  for (size_t index = common.size(); index-- > 0; node = nodes[node].previous)
    common[index] = second[nodes[node].place];
  return common;
}

/// Shared lines, and between them each call's own. That reads well only while most are shared.
std::vector<PrefixedLine> interleave(const Drafts &drafts, std::span<const Prefix> prefixes) {
  std::map<size_t, std::vector<size_t>> common = commonLines(drafts, true);
  size_t count = common.begin()->second.size();
  if (std::ranges::any_of(drafts, [&](auto &entry) { return entry.second.size() > 2 * count; }))
    return {};
  std::vector<PrefixedLine> lines;
  for (size_t index = 0; index <= count; ++index) {
    Stretches own;
    Stretches shared;
    for (const auto &[call, draft] : drafts) {
      size_t begin = index == 0 ? 0 : common[call][index - 1] + 1;
      size_t end = index == count ? draft.size() : common[call][index];
      own[call] = std::span(draft).subspan(begin, end - begin);
      shared[call] = std::span(draft).subspan(end, index < count);
    }
    if (!Cover(own, prefixes).appendTo(lines) || !Cover(shared, prefixes).appendTo(lines))
      return {};
  }
  return lines;
}

} // namespace

std::vector<Prefix> prefixesAt(const Document &document, uint32_t line) {
  std::vector<Prefix> prefixes;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    if (!document.calls()[call].checkLines.contains(line))
      continue;
    for (const FlagValue &flag : document.calls()[call].flags().prefixes) {
      auto known = std::ranges::find(prefixes, flag.text, &Prefix::name);
      if (known == prefixes.end() && isValidPrefix(flag.text))
        prefixes.push_back({flag.text, {call}});
      else if (known != prefixes.end() && known->readers.back() != call)
        known->readers.push_back(call);
    }
  }
  std::ranges::stable_sort(prefixes, std::greater(),
                           [](const Prefix &prefix) { return prefix.readers.size(); });
  return prefixes;
}

std::map<size_t, std::vector<size_t>> commonLines(const Drafts &drafts, bool suffixesCount) {
  std::map<std::string, int> ids;
  std::map<size_t, std::vector<int>> sequences;
  for (const auto &[call, draft] : drafts) {
    std::vector<int> &sequence = sequences[call];
    for (const DraftLine &line : draft)
      sequence.push_back(
          ids.try_emplace(fmt::format("{}:{}", suffixesCount ? line.suffix : "", line.pattern),
                          ids.size())
              .first->second);
  }
  std::vector<int> common = sequences.begin()->second;
  for (const auto &[call, sequence] : sequences)
    if (sequence != common)
      common = longestCommon(common, sequence);
  std::map<size_t, std::vector<size_t>> indices;
  for (const auto &[call, sequence] : sequences) {
    std::vector<size_t> &found = indices[call];
    for (size_t index = 0; index < sequence.size() && found.size() < common.size(); ++index)
      if (sequence[index] == common[found.size()])
        found.push_back(index);
  }
  return indices;
}

std::vector<PrefixedLine> sharePrefixes(const Drafts &drafts, std::span<const Prefix> prefixes) {
  std::vector<PrefixedLine> lines;
  if (drafts.empty() || prefixes.empty())
    return lines;
  bool allShare = prefixes.front().readers.size() == drafts.size();
  if (allShare)
    lines = interleave(drafts, prefixes);
  if (lines.empty())
    Cover(Stretches(drafts.begin(), drafts.end()), prefixes).appendTo(lines);
  return lines;
}

} // namespace filecheck
