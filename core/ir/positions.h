// Where a listing speaks of places: in the test, in other files, or in the compiler's memory.
#pragma once

#include "core/ir/functions.h"

namespace filecheck::ir {

/// `a.c:12:5: warning: ...`, or Clang's `fix-it:"a.c":{12:5-12:9}:"..."`.
struct Message {
  std::string_view file; ///< Without its folder.
  uint32_t line = 0;     ///< Counted from 1.
  Span digits;           ///< Those of `line`.
  bool follows = false;  ///< A note or a fix-it, which belongs to the message before it.
};

std::optional<Message> readMessage(std::string_view line);

/// The column after the `1c:` that starts an instruction of `objdump`, or 0.
uint32_t addressEnd(std::string_view line);

/// A part of a line that a pattern does not write word by word.
struct Mask {
  Span span;
  std::string_view regex; ///< What the pattern has in its place, which may be nothing.
  uint32_t testLine = 0;  ///< If it is the number of a line of the test: that number.
};

/// In order, for a line of that function.
std::vector<Mask> masksOf(std::string_view line, const Function &function);

} // namespace filecheck::ir
