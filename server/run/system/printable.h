// Makes text from tools and files safe to show.
#pragma once

#include <string>
#include <string_view>

namespace filecheck {

/// Drops colour codes, and turns each other control character, but tab and newline, into `?`.
std::string printable(std::string_view text);

/// The printable start of a tool's messages, short enough for a diagnostic.
std::string excerptOf(std::string_view messages);

} // namespace filecheck
