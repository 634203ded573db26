// Immutable bytes with an index of their lines.
#pragma once

#include "core/text/position.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace filecheck {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Lines end at `\n`, as they do for FileCheck and lit. There is always one more line than there
/// are newlines. A text is smaller than 4 GB.
class Text {
public:
  explicit Text(std::string bytes = {});

  /// A copy in which `range`, clamped to the text, is replaced. Only the new bytes are scanned.
  Text replaced(Range range, std::string_view replacement) const;

  std::string_view bytes() const { return bytes_; }
  uint32_t size() const { return static_cast<uint32_t>(bytes_.size()); }
  uint32_t lineCount() const { return static_cast<uint32_t>(lineStarts_.size()); }

  /// The offset of a line's first byte; the text's size for a line past the end.
  uint32_t lineStart(uint32_t line) const {
    return line < lineCount() ? lineStarts_[line] : size();
  }
  /// A line without its `\n` or `\r\n`; empty past the end.
  std::string_view line(uint32_t line) const;
  Range lineRange(uint32_t line) const;

  /// Positions past the end of a line or of the text are clamped.
  uint32_t offsetOf(Position position) const;
  Position positionOf(uint32_t offset) const;
  std::string_view slice(Range range) const;

  /// The line end that new lines next to `line` should get.
  std::string_view lineEnding(uint32_t line) const;

private:
  std::string bytes_;
  std::vector<uint32_t> lineStarts_;
};

/// Lines `[first, oldEnd)` of one text became lines `[first, newEnd)` of the next.
struct LineChange {
  uint32_t first = 0;
  uint32_t oldEnd = 0;
  uint32_t newEnd = 0;

  bool empty() const { return first == oldEnd && first == newEnd; }
};

/// The one run of lines that covers every difference between two texts.
LineChange changedLines(const Text &before, const Text &after);

/// Applies edits that do not overlap. Insertions at one position keep their order.
std::string applyEdits(const Text &text, std::span<const TextEdit> edits);

} // namespace filecheck
