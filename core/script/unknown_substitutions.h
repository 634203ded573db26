// Tells a substitution that nothing defined from a percent sign that is meant as text.
#pragma once

#include "core/script/script.h"
#include "core/script/shell.h"

#include <set>

namespace filecheck {

/// Each `%name` and `%%name` that a script's steps spell, less its temporary files. `%t` takes any
/// suffix, so `%tout` is one if it is ever an argument: a command has to make it before it can run.
using PercentNames = std::set<std::string>;
PercentNames percentNamesOf(const Script &script);

/// The first `%name` or `%{name}` that expansion left in `word`, or that it cut in two,
/// as it does `%swift`, which starts with `%s`.
std::optional<std::string> leftoverSubstitution(const Word &word, const PercentNames &names);

/// The first leftover that `stage` would take as a program, a flag or a file. Formats, patterns and
/// quoted words may hold `%name` on purpose.
std::optional<std::string> unknownSubstitution(const Stage &stage, const PercentNames &names);

} // namespace filecheck
