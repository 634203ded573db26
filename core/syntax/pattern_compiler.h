// The two steps from the grammar's tree of a pattern to its program.
#pragma once

#include "core/syntax/pattern_pool.h"

namespace filecheck {

/// Fills in the pieces, mentions and expressions.
void readPieces(Pattern &pattern, std::span<const SyntaxNode> nodes, PatternPool &pool);
/// Checks the regexes, and compiles the pieces into one program.
void compile(Pattern &pattern, PatternPool &pool);

} // namespace filecheck
