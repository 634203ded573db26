// Places in a text. Lines and columns count from 0, and a column is a byte offset in its line.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace filecheck {

struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Position &) const = default;
};

/// From `start` up to, but not including, `end`.
struct Range {
  Position start;
  Position end;

  /// A cursor just after the last character still counts as on the range.
  bool touches(Position position) const { return start <= position && position <= end; }
  auto operator<=>(const Range &) const = default;
};

/// Counts of one unit from `begin` up to, but not including, `end`. Units do not convert.
template <typename Unit> struct Interval {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool touches(uint32_t at) const { return begin <= at && at <= end; }
  auto operator<=>(const Interval &) const = default;
};

using Span = Interval<struct ByteUnit>;
using LineSpan = Interval<struct LineUnit>;
/// Indices into `CheckFile::directives`.
using DirectiveSpan = Interval<struct DirectiveUnit>;

inline Range onLine(uint32_t line, Span columns) {
  return {{line, columns.begin}, {line, columns.end}};
}

/// A range in the document at hand, or in the file at the absolute path `file`.
struct Location {
  Range range;
  std::string file;

  auto operator<=>(const Location &) const = default;
};

struct TextEdit {
  Range range;
  std::string newText;

  bool operator==(const TextEdit &) const = default;
};

} // namespace filecheck
