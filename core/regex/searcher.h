// Finds the leftmost, then longest, match of a program.
#pragma once

#include "core/regex/machine.h"
#include "core/text/position.h"

namespace filecheck::regex {

/// Keeps its buffers between searches, so one searcher should serve many.
class Searcher {
public:
  enum class Result { Found, NotFound, TooExpensive };

  Result search(const Program &program, std::string_view subject,
                std::span<const std::string_view> holes = {});

  /// After `Found`: the match, and the group that starts at a slot, as offsets in the subject.
  Span match() const { return match_; }
  Span group(uint32_t slot) const { return {machine_.slot(slot), machine_.slot(slot + 1)}; }

private:
  /// What a search can tell without running the program.
  struct Plan {
    std::string_view needle; ///< Every match has this text, starting on the match's first line.
    std::string_view lead;   ///< Every match starts with this text.
    const ByteSet *leadingRun = nullptr;
    bool singleLine = true;
  };

  Plan plan(const Program &program) const;
  bool tryStarts(const Plan &plan, std::string_view subject, size_t &start, size_t last);

  Machine machine_;
  Span match_;
  size_t furthest_ = 0;
};

/// Like `std::string_view::find`, but fast on megabytes.
size_t findText(std::string_view subject, std::string_view text, size_t from, bool ignoreCase);

} // namespace filecheck::regex
