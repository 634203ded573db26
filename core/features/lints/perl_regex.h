// Finds Perl's syntax in FileCheck's POSIX regexes, where it silently means something else.
#pragma once

#include "core/model/diagnostic.h"
#include "core/script/call.h"
#include "core/syntax/pattern.h"
#include "core/text/text.h"

#include <functional>

namespace filecheck::lints {

/// Whether the call is to Python's `filecheck` package, in which `\d` works.
bool readsPerlRegexes(const Text &text, const Call &call);

/// One diagnostic for the whole pattern. `locate` says where a part of the pattern is written.
std::optional<Diagnostic> lintRegexes(const Pattern &pattern,
                                      const std::function<Range(Span)> &locate);

} // namespace filecheck::lints
