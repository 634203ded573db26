// Finds Perl's syntax in FileCheck's POSIX regexes, where it silently means something else.
#pragma once

#include "core/model/diagnostic.h"
#include "core/syntax/pattern.h"

#include <functional>

namespace filecheck::lints {

/// One diagnostic for the whole pattern. `locate` says where a part of the pattern is written.
std::optional<Diagnostic> lintRegexes(const Pattern &pattern,
                                      const std::function<Range(Span)> &locate);

} // namespace filecheck::lints
