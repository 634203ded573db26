// A revision in the format of `diff -u`.
#pragma once

#include "core/edit/revision.h"

namespace filecheck {

/// It has the bytes of both texts as they are, so that `patch -p0` can apply it.
std::string unifiedDiff(std::string_view name, const Revision &revision);

} // namespace filecheck
