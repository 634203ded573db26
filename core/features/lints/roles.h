// Guesses from a pattern's text what a capture or a label stands for in IR or assembly.
#pragma once

#include "core/syntax/pattern.h"

namespace filecheck::lints {

enum class Role : uint8_t {
  Result,    ///< `%[[V:.*]] = add`
  Parameter, ///< `define void @f(i32 [[V:%.*]])`, `%[[V:.*]]: i32`
  Operand,   ///< `ret i32 [[V:%.*]]`
  Register,  ///< `ldr [[V:r[0-9]+]]`
  Other,     ///< What may outlive a function: metadata, attributes, types, globals, numbers.
};

Role roleOf(const Pattern &pattern, const Mention &definition);

/// Whether a label starts a function, as against a basic block, for a variable in this role.
bool startsFunction(const Pattern &label, Role role);

/// Whether a label names an MLIR operation that may lie within that of `outer`, and see its values.
/// `outer` is null before the first label.
bool mayNestIn(const Pattern &label, const Pattern *outer);

} // namespace filecheck::lints
