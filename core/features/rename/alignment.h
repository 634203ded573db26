// Keeps lined-up directives in line when some of them get a longer or shorter prefix.
#pragma once

#include "core/model/document.h"

namespace filecheck {

/// The edits of blanks that go with renaming a prefix. None touches a prefix or a pattern.
std::vector<TextEdit> keepAlignment(const Document &document, std::string_view prefix,
                                    std::string_view newName);

} // namespace filecheck
