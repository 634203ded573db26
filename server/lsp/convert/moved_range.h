// Follows a place from a file as it was read into the file as it has been edited.
#pragma once

#include "core/text/text.h"

namespace filecheck::lsp {

/// `range` lies within one line of `before`. If its text is gone, the result is empty.
Range movedRange(Range range, const Text &before, const Text &after);

} // namespace filecheck::lsp
