// Bracket expressions, such as `[^a-z[:digit:]]`.
#pragma once

#include "core/regex/regex.h"

namespace filecheck::regex {

/// Reads from just after the `[` at `at - 1` to just after the `]`. Throws `SyntaxError`.
ByteSet readBracket(std::string_view source, uint32_t &at, bool ignoreCase, Flavor flavor);

/// What a backslash and `letter` match in Python, if that is not the letter itself.
std::optional<ByteSet> pythonEscape(char letter);

ByteSet withBothCases(ByteSet set);

} // namespace filecheck::regex
