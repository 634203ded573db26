// The parts of `complete`, one for each kind of place.
#pragma once

#include "core/features/completion/completion.h"

namespace filecheck {

using Completions = std::vector<Completion>;

Completions completeHead(const Document &document, Position position);

/// `open` is the column of the `[[` that the position is after.
Completions completeVariable(const Analysis &analysis, Position position, uint32_t open);

/// The position is at the end of a directive's line.
Completions completeOutputLine(const Analysis &analysis, Position position);

Completions completeScript(const Text &text, Position position, const Script &script,
                           std::span<const Substitution> substitutions);

} // namespace filecheck
