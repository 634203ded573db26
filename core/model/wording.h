// Phrases that diagnostics and hovers share.
#pragma once

#include "core/model/document.h"

namespace filecheck {

/// Text from a test or its output, in backticks, on one line, and cut short if it is long.
std::string quote(std::string_view text);

/// "RUN line 2", or "RUN lines 2, 3 and 5".
std::string nameCalls(const Document &document, std::span<const size_t> calls);

/// "1 line", "2 lines".
std::string counted(size_t count, std::string_view noun);

/// The different values that calls have, on one short line: `%a | %b`.
std::string listValues(std::span<const std::string> values);

} // namespace filecheck
