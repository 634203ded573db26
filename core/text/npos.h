// What a search in a text returns when it finds nothing.
#pragma once

#include <string_view>

namespace filecheck {

inline constexpr size_t npos = std::string_view::npos;

} // namespace filecheck
