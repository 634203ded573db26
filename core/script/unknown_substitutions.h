// Tells a substitution that nothing defined from a percent sign that is meant as text.
#pragma once

#include "core/script/script.h"
#include "core/script/shell.h"

namespace filecheck {

/// The first `%name` or `%{name}` of `script` that expansion left in `word`, or that it cut in two,
/// as it does `%swift`, which starts with `%s`.
std::optional<std::string> leftoverSubstitution(const Word &word, const Script &script);

/// The first leftover that `stage` would take as a program, a flag or a file. Formats, patterns and
/// quoted words may hold `%name` on purpose.
std::optional<std::string> unknownSubstitution(const Stage &stage, const Script &script);

} // namespace filecheck
