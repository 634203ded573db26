// Cuts a line of compiler output into names and numbers.
#pragma once

#include "core/text/position.h"

#include <optional>
#include <string_view>
#include <vector>

namespace filecheck::ir {

/// `%x.addr`, `@"a b"`, `!12`, `^bb1`, `.LBB0_1`, `i32` or `42`.
struct Word {
  Span span; ///< In its line.
  std::string_view text;

  /// One of `% @ ! # ^`, or 0.
  char sigil() const;
  std::string_view name() const { return text.substr(sigil() != 0); }
};

/// Leaves out what is inside strings.
std::vector<Word> wordsOf(std::string_view line);

/// In MIR, `%3.sub0` is a part of the register `%3`. This is that register, or else the word.
Word withoutSubregister(const Word &word);

/// The word that a cursor at `column` is on, or just after.
std::optional<Word> wordAt(std::string_view line, uint32_t column);

bool isNumber(std::string_view text);

/// Another instruction of LLVM IR whose name ends in `opcode`, as `fadd` does in `add`, or nothing.
std::string_view longerOpcode(std::string_view opcode);

} // namespace filecheck::ir
