// Finds what a listing, such as an AST dump or the report of an analysis, says about each function.
#pragma once

#include "core/ir/functions.h"

namespace filecheck::ir {

/// The functions of an output that is code, or else those of a listing. A prototype among them has
/// its `body` past its `end`.
Functions functionsOfOutput(const Text &output);

/// Its header, and those of its other lines that say something about it.
std::vector<uint32_t> linesToCheck(const Text &output, const Function &function);

/// The column after the `| |-` that draws a line of a tree, or 0.
uint32_t nodeColumn(std::string_view line);

} // namespace filecheck::ir
