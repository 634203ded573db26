// Edits to one check line.
#pragma once

#include "core/model/document.h"
#include "core/syntax/check_file.h"

namespace filecheck {

TextEdit changePattern(const Text &text, const Directive &directive, std::string_view pattern);

/// Puts `suffix`, such as `-NEXT` or nothing, after the prefix. A pattern that was lined up with
/// its neighbours keeps its column.
TextEdit changeSuffix(const Text &text, const CheckFile &checks, const Directive &directive,
                      std::string_view suffix);

/// Takes out the line, or its comment if code comes before that. Absent if more would go with it:
/// a remark, or the start or the end of a block comment.
std::optional<TextEdit> removeDirective(const Text &text, const Directive &directive);

/// In the order that `applyEdits` wants: an insertion goes before an edit that starts there.
void sortEdits(std::vector<TextEdit> &edits);

} // namespace filecheck
