// The parts of an output that change although what a test is about does not.
#pragma once

#include "core/ir/functions.h"
#include "core/ir/words.h"

namespace filecheck {

struct UnstablePart {
  Span span;              ///< In the text that was given.
  std::string_view regex; ///< With its braces.
};

/// A number that counts things outside the function, as in `!12`, `#0`, `#map1` and `.LBB3_1`, a
/// line or a column of the source, or the address of something in the compiler's own memory.
std::optional<UnstablePart> unstablePartOf(const ir::Word &word, Language language,
                                           std::string_view line);

/// The folders of a line's absolute paths, up to their last slash. Short ones such as `/dev/` and
/// `/usr/lib/` are the same everywhere, and are left out.
std::vector<Span> absoluteFolders(std::string_view line);

/// The first of the addresses and folders in `text`, whatever its language.
std::optional<UnstablePart> findMachineText(std::string_view text);

} // namespace filecheck
