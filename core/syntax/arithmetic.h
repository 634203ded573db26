// Evaluates numeric expressions, with no limit on size.
#pragma once

#include "core/syntax/check_file.h"

namespace filecheck {

/// The text that a block's expression must match. `values` has the text of each of the pattern's
/// mentions, and `line` is `@LINE`. Absent if an operand has no value, on division by zero, or if
/// the result is negative and the format is not `%d`.
std::optional<std::string> evaluate(const CheckFile &checks, const Pattern &pattern,
                                    const NumericBlock &block,
                                    std::span<const std::string_view> values,
                                    std::optional<uint32_t> line);

/// The same for the value of a `-D`, which may be negative in any format.
std::optional<std::string> evaluateForVariable(const CheckFile &checks, const Pattern &pattern,
                                               const NumericBlock &block,
                                               std::span<const std::string_view> values);

} // namespace filecheck
