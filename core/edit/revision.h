// A text after any number of edits, which knows the lines that they left alone.
#pragma once

#include "core/syntax/pattern.h"
#include "core/text/text.h"

#include <memory>

namespace filecheck {

class Revision {
public:
  /// Lines of the original, and the lines of the current text that took their place.
  struct Change {
    LineSpan before;
    LineSpan after;
  };

  explicit Revision(std::shared_ptr<const Text> original);

  /// The edits do not overlap. `edited` is their result, if the caller has it already.
  void advance(std::span<const TextEdit> edits, std::shared_ptr<const Text> edited = nullptr);

  const Text &original() const { return *original_; }
  const std::shared_ptr<const Text> &current() const { return current_; }
  /// Which line of the original a current line is, or `none` if it is new or changed.
  uint32_t originOf(uint32_t line) const { return origins_[line]; }
  /// The line of the original that a current line is, or took the place of, or went in before.
  uint32_t placeOf(uint32_t line) const;

  std::vector<Change> changes() const;
  /// From the original to the current text. They leave the same start and end of a line alone.
  std::vector<TextEdit> edits() const;

private:
  std::shared_ptr<const Text> original_;
  std::shared_ptr<const Text> current_;
  std::vector<uint32_t> origins_;
};

/// The lines with their line ends.
std::string_view bytesOf(const Text &text, LineSpan lines);

/// Replaces `range` with `text`, but not the tokens at both ends that stay the same.
TextEdit smallestEdit(const Text &document, Range range, std::string_view text);

} // namespace filecheck
