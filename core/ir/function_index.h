// Which function each line of an output belongs to, for those who ask about many lines.
#pragma once

#include "core/ir/functions.h"

namespace filecheck::ir {

class FunctionIndex {
public:
  /// `text` must outlive it.
  explicit FunctionIndex(const Text &text);

  const std::vector<Function> &all() const { return functions_; }
  const Function *at(uint32_t line) const;
  /// The function that a check opens, if it matched `text` on a line: at the function's header, or
  /// at its name in the assembly directives that announce it, such as `.globl`.
  const Function *openedBy(uint32_t line, std::string_view text) const;

private:
  std::vector<Function> functions_;
};

/// As its language refers to it: `@name`, or in assembly `name`.
std::string symbolOf(const FunctionHeader &function);

} // namespace filecheck::ir
