// New regexes for captures and wildcards that no longer fit their text.
#pragma once

#include "core/syntax/pattern.h"

namespace filecheck::repairing {

/// A regex for values of the same kind as `found`, such as `s[0-9]+` for `s4`. Absent if `found` is
/// of no kind, as a keyword is. `before` is the pattern's text up to the block.
std::optional<std::string> regexForKind(std::string_view found, std::string_view before);

/// Regexes with which a capture may stop at `wanted`, the most usual first.
std::vector<std::string> tighterRegexes(std::string_view body, std::string_view wanted);

/// Whether two values differ as two registers, two SSA names or two numbers do.
bool isSameKind(std::string_view a, std::string_view b);

} // namespace filecheck::repairing
