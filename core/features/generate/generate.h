// Writes checks from the output. All that these offer has been matched against every call.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

/// For the function of the test's own code at a line, if it has no checks but a label. On its
/// header, also one that replaces its checks. There are several for overloads and templates.
std::vector<Fix> writeFunctionChecks(const Analysis &analysis, uint32_t line,
                                     const std::stop_token &stop = {});

/// For the messages about some lines of the test, or for what an assembler made of them, as far
/// as no directive matches those yet. `calls` limits it, unless it is empty.
std::vector<TextEdit> writeStatementChecks(const Analysis &analysis, LineSpan lines,
                                           std::span<const size_t> calls = {},
                                           const std::stop_token &stop = {});

/// Whether the test's code is given to an assembler or a disassembler.
bool testsAssembler(const Document &document);

struct FileRequest {
  std::vector<size_t> calls; ///< Those to write for. Empty for all.
  bool replaces = false;     ///< Functions that have checks get new ones.
};

/// For each function that lacks checks, or else for each statement. It leaves out those for which
/// nothing passes.
std::vector<TextEdit> writeFileChecks(const Analysis &analysis, const FileRequest &request,
                                      const std::stop_token &stop = {});

/// For those of the lines `[first, end)` of a call's output that no directive matches yet.
std::optional<Fix> writeLineChecks(const Analysis &analysis, size_t call, uint32_t first,
                                   uint32_t end, const std::stop_token &stop = {});

/// Turns the literal value that is selected in a directive, or is at the cursor, into a capture,
/// and its later occurrences into uses.
std::optional<Fix> captureLiteral(const Analysis &analysis, Range selection,
                                  const std::stop_token &stop = {});

/// Editors ask for actions at every move of the cursor, so none is worked out for more lines.
inline constexpr uint32_t maxLinesToWrite = 10'000;

} // namespace filecheck
