// Compiling one function of a test alone, and putting the result into the whole test's output.
#pragma once

#include "core/host/source_function.h"

namespace filecheck {

/// The test with its other functions blanked, but for those that the remaining code names. Every
/// line stays in its place. Absent if that would leave more than half of the functions' lines.
std::optional<std::string> isolate(const Text &test, const SourceFunction &function);

/// `whole` is the output for a test before an edit to `function`. `before` and `after` are the
/// outputs for the isolated function. Returns what `whole` would now be, as far as that function
/// goes. Absent if `before` shows that it compiles differently when it is alone.
std::optional<std::string> transplant(const SourceFunction &function, const Text &whole,
                                      const Text &before, const Text &after);

} // namespace filecheck
