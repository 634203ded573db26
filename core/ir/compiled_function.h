// What became of a test's own function in an output.
#pragma once

#include "core/ir/functions.h"

namespace filecheck {

/// In IR, or else in a language with braces.
std::optional<SourceFunction> sourceFunctionAt(const Text &text, uint32_t line);

std::vector<SourceFunction> sourceFunctions(const Text &text);

/// `header` is one of `functions`, which are the test's own.
SourceFunction sourceFunctionOf(const ir::Functions &functions, const ir::FunctionHeader &header);

/// The functions of an output that it may have become: several for overloads and templates.
std::vector<ir::Function> compiledFrom(const SourceFunction &source, const ir::Functions &output);

} // namespace filecheck
