// Checks a pattern's regexes, and compiles its pieces into one program.
#pragma once

#include "core/syntax/pattern_pool.h"

namespace filecheck {

void compile(Pattern &pattern, PatternPool &pool);

} // namespace filecheck
