#pragma once

#include <string>
#include <string_view>

namespace filecheck {

/// Replaces every occurrence, from the left.
std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace filecheck
