// Pairs the items of two sequences in order, as a diff does.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace filecheck {

/// An item of each sequence, or of only one.
struct DiffStep {
  static constexpr uint32_t absent = UINT32_MAX;

  uint32_t before = absent;
  uint32_t after = absent;

  bool isPair() const { return before != absent && after != absent; }
  bool operator==(const DiffStep &) const = default;
};

/// What pairing two items is worth, or 0 if they may not be paired. Each gap costs 1.
using DiffScore = std::function<int(uint32_t before, uint32_t after)>;

/// Has each item once. In a gap, the items that are gone come first. Equal items at both ends are
/// paired outright, and `score` decides about the rest; without it, only equal ones are paired.
/// Long sequences are first cut at the items that each has just once, so the cost is near linear.
std::vector<DiffStep> diff(std::span<const std::string> before, std::span<const std::string> after,
                           const DiffScore &score = {});

} // namespace filecheck
