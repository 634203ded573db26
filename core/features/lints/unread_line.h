// A line that no call reads, but that matters to the lints of such lines.
#pragma once

#include "core/features/lints/prefixes.h"

namespace filecheck::lints {

struct UnreadLine {
  enum class Kind : uint8_t {
    RunLine,       ///< lit reads it.
    ParkedRunLine, ///< It names FileCheck or its prefixes, but lit does not read it.
    BrokenRunLine, ///< `RUN tool %s`
    IgnoresFile,   ///< It turns lints off for the whole file.
    Colon,         ///< `CHECK-NEXT shut`
    Misspelled,    ///< `CHECK-NXET:`
    Invented,      ///< `CHECK-DAG-SAME:`
    Unread,        ///< A valid head, whose prefix is `prefixSize` long.
  };
  /// How much the line, on its own, looks like a directive.
  enum class Confidence : uint8_t {
    Prose,    ///< `ARM: this is why`
    Possible, ///< `ARM: nop`
    Likely,   ///< The same, next to a directive.
    Certain,  ///< `ARM-NEXT: nop`
  };

  uint32_t line = 0;
  Kind kind = Kind::Unread;
  Confidence confidence = Confidence::Certain;
  bool bare = false; ///< It is in no comment, so it may be a label or a key.
  Span head;         ///< With its colon, or what stands for that.
  uint32_t prefixSize = 0;
  std::string correction;  ///< For `head`, if one is evident.
  bool isCertain = true;   ///< No other correction is likely.
  std::string_view advice; ///< For an invented head. It is a literal.

  bool hasSuffix() const { return head.size() > prefixSize + 1; }
};

/// `besideDirective` tells whether a call reads the line above or below.
std::optional<UnreadLine> examineUnreadLine(std::string_view line, const Prefixes &prefixes,
                                            bool besideDirective);

} // namespace filecheck::lints
