// The function of a test's own code that a line is in.
#pragma once

#include "core/text/text.h"

#include <optional>

namespace filecheck {

enum class Language : uint8_t { Other, Llvm, Mlir, Assembly, Mir };

struct SourceFunction {
  Language language = Language::Other; ///< `Other` stands for C and its relatives.
  /// One in IR. In C, each word that may be the name; a method's is like `[Class selector:]`.
  std::vector<std::string> names;
  uint32_t line = 0;
  uint32_t body = 0;
  uint32_t end = 0;
  /// In IR, it is the `ordinal`th of `namesakes` functions with its name, as in split input.
  size_t ordinal = 0;
  size_t namesakes = 1;
};

/// C, C++, Objective-C, Rust and Swift are read only as far as braces, comments and strings.
std::optional<SourceFunction> bracedFunctionAt(const Text &text, uint32_t line);
std::vector<SourceFunction> bracedFunctions(const Text &text);

} // namespace filecheck
