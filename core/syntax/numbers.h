// How numbers are spelled, in patterns and in the output.
#pragma once

#include "core/syntax/pattern.h"

namespace filecheck {

/// Reads a format that the grammar accepted, such as `%#.8x`. Absent if FileCheck rejects it.
std::optional<NumberFormat> parseFormat(std::string_view text);
std::string spell(const NumberFormat &format);

/// The regex for any number in this format.
std::string wildcardFor(const NumberFormat &format);

/// The base of a literal, by C's prefixes and `0b` and `0o`.
uint32_t radixOf(std::string_view literal);
/// A number without its sign and the prefix of its base.
std::string_view digitsOf(std::string_view number, uint32_t radix);
uint32_t digitValue(char digit);
bool isNumber(std::string_view number, uint32_t radix);
/// Whether a valid number fits `int64_t`, or unless `isSigned`, `uint64_t`.
bool fitsIn64Bits(std::string_view number, uint32_t radix, bool isSigned = false);

} // namespace filecheck
