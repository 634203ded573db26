// Which lines of an output are about which line of the test, where functions do not tell.
#pragma once

#include "core/syntax/check_lines.h"
#include "core/text/text.h"

namespace filecheck::ir {

struct Statement {
  uint32_t line = 0;
  std::vector<uint32_t> output;
};

/// The messages about `lines` of the test, each with its notes, in the output's order. `name` is
/// the test's file name.
std::vector<Statement> pairMessages(const Text &test, const CheckLines &lines,
                                    std::string_view name, const Text &output);

/// What an assembler or a disassembler made of each instruction. One in doubt is left out.
std::vector<Statement> pairInstructions(const Text &test, const CheckLines &lines,
                                        const Text &output);

/// The columns of a line of an assembler's output that have the instruction and its encoding.
struct InstructionParts {
  Span text;
  Span encoding; ///< Empty without `-show-encoding`.
};

InstructionParts partsOf(std::string_view line);

} // namespace filecheck::ir
