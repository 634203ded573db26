// The rules that a directive can break only together with the flags and the lines before it.
#pragma once

#include "core/syntax/check_file.h"

namespace filecheck {

/// Given the flags and directives, fills in the rest of `checks`. Its pool must be locked.
void validate(CheckFile &checks);

} // namespace filecheck
