// Where in a test the checks of an output's function are, or should go.
#pragma once

#include "core/edit/line_style.h"
#include "core/ir/compiled_function.h"
#include "core/match/trace.h"

namespace filecheck {

/// The bytes of a function in `Trace::text()`.
Span spanOf(const Trace &trace, const ir::Function &function);

/// The directives that match, or were meant to match, within a span of the output. In order.
std::vector<uint32_t> directivesWithin(const Trace &trace, Span span);

/// For each line of the output, whether a directive matches, or was meant to match, on it.
std::vector<bool> checkedLines(const Trace &trace);

/// The lines of a function's label and of the directives that it heads. Absent if it has other
/// checks too, or one that shares its line with code.
std::optional<std::vector<uint32_t>> linesOfChecks(const Document &document, const Trace &trace,
                                                   const ir::Function &function);

/// Inside the function or above it, as the file's other labels are.
uint32_t homeLine(const Document &document, const SourceFunction &function);

/// The line before which new directives keep the order of the output, if they match from `offset`.
uint32_t lineByOrder(const Document &document, const Trace &trace, uint32_t offset);

/// `styleAt`, but sure to be a comment in the function's language.
LineStyle styleNear(const Document &document, size_t call, uint32_t line,
                    const SourceFunction &function);

} // namespace filecheck
