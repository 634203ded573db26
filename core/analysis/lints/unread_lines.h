// The lints of lines that look like directives, but that no call reads.
#pragma once

#include "core/analysis/diagnostic.h"
#include "core/analysis/lints/suspect.h"

namespace filecheck::lints {

std::vector<Diagnostic> lintUnreadLines(const Document &document,
                                        std::span<const Suspect> suspects);

/// Whether two versions with the same suspects have the same such lints.
bool judgeUnreadLinesAlike(const Document &a, const Document &b);

} // namespace filecheck::lints
