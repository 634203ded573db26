// Turns the grammar's tree into a pattern's pieces, mentions and expressions.
#pragma once

#include "core/syntax/pattern_pool.h"

namespace filecheck {

void readPieces(Pattern &pattern, std::span<const SyntaxNode> nodes, PatternPool &pool);

} // namespace filecheck
