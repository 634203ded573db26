// The function of a test's own code that a line is in, and what became of it in an output.
#pragma once

#include "core/ir/functions.h"

namespace filecheck {

struct SourceFunction {
  ir::Language language = ir::Language::Other; ///< `Other` stands for C and its relatives.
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
std::optional<SourceFunction> sourceFunctionAt(const Text &text, uint32_t line);

/// `header` is one of `functions`, which are the test's own.
SourceFunction sourceFunctionOf(const ir::Functions &functions, const ir::FunctionHeader &header);

/// The functions of an output that it may have become: several for overloads and templates.
std::vector<ir::Function> compiledFrom(const SourceFunction &source, const ir::Functions &output);

} // namespace filecheck
