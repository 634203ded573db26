// The codes of a review's findings. Users' settings and comments name them, so they never change.
#pragma once

#include <array>
#include <string_view>

namespace filecheck::reviewing::code {

constexpr const char *passesWithout = "weak-passes-without-patch";
constexpr const char *otherFunction = "weak-other-function"; ///< Also a lint's.
constexpr const char *wrappedLine = "weak-wrapped-line";
constexpr const char *deadNot = "weak-not";
constexpr const char *matchesInput = "weak-matches-input";
constexpr const char *declaration = "weak-declaration";
constexpr const char *uncheckedFunction = "weak-unchecked-function";
constexpr const char *count = "weak-count";
constexpr const char *lostLine = "weak-lost-line";
constexpr const char *operand = "weak-operand";
constexpr const char *opcode = "weak-opcode";
constexpr const char *number = "weak-number";

/// By rank: what is wrong now comes before what could go wrong.
constexpr auto all = std::to_array<std::string_view>(
    {passesWithout, otherFunction, wrappedLine, deadNot, matchesInput, declaration,
     uncheckedFunction, count, lostLine, operand, opcode, number});

} // namespace filecheck::reviewing::code
