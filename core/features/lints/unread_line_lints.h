// The lints of lines that look like directives, but that no call reads.
#pragma once

#include "core/features/lints/unread_line.h"
#include "core/model/diagnostic.h"

namespace filecheck::lints {

std::vector<Diagnostic> lintUnreadLines(const Document &document,
                                        std::span<const UnreadLine> unreadLines);

/// Whether two versions with the same unread lines have the same such lints.
bool judgeUnreadLinesAlike(const Document &a, const Document &b);

} // namespace filecheck::lints
