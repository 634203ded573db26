// Links a capture with the value that it stands for in the test's own LLVM IR or MLIR.
#pragma once

#include "core/features/navigation/hover.h"
#include "core/features/navigation/navigation.h"

namespace filecheck {

/// For a value of the test's IR, the mentions of the variables that hold it in any call. Empty
/// anywhere else.
std::vector<Reference> findValueReferences(const Analysis &analysis, Position position);

/// For a mention of a variable, the definitions in the test's IR of what it holds.
std::vector<Hover::Link> findValueLinks(const Analysis &analysis, Position position);

} // namespace filecheck
