// One check line, as one call reads it.
#pragma once

#include "core/syntax/pattern.h"

namespace filecheck {

struct Directive {
  enum class Kind : uint8_t {
    Plain, ///< Also `-COUNT-n`.
    Next,
    Same,
    Empty,
    Not,
    Dag,
    Label,
    // Heads that FileCheck recognises only to reject them.
    Underscore, ///< `CHECK_NEXT:`
    BadCount,   ///< `CHECK-COUNT-0:`
    BadNot,     ///< `CHECK-NEXT-NOT:`
  };

  const Pattern *pattern = nullptr; ///< Never null. It lives as long as the `CheckFile`.
  uint32_t line = 0;
  uint32_t column = 0;        ///< Where the prefix starts.
  uint32_t headEnd = 0;       ///< Just after the colon.
  uint32_t patternColumn = 0; ///< Where `pattern->text` starts.
  uint32_t count = 1;
  uint16_t prefix = 0; ///< An index into `Flags::prefixes`.
  Kind kind = Kind::Plain;
  bool malformed = false; ///< The `CheckFile` has a `Problem` for it.
  bool leads = false;     ///< No ordered directive is before it. Only Python lets such a NEXT be.

  /// Whether it must match after the one before, unlike DAG and NOT.
  bool isOrdered() const { return kind != Kind::Not && kind != Kind::Dag; }
  /// Whether it must match on a certain line.
  bool isTiedToLine() const {
    return kind == Kind::Next || kind == Kind::Same || kind == Kind::Empty;
  }

  /// Where a part of the pattern is in the document.
  Range rangeOf(Span span) const {
    return onLine(line, {patternColumn + span.begin, patternColumn + span.end});
  }
  Range headRange() const { return onLine(line, {column, headEnd}); }
  Range patternRange() const { return rangeOf({0, static_cast<uint32_t>(pattern->text.size())}); }
  Range range() const { return {headRange().start, patternRange().end}; }
};

} // namespace filecheck
