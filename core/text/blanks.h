// FileCheck's canonical whitespace: each run of spaces and tabs counts as one space.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace filecheck {

std::string collapseBlanks(std::string_view text);

/// The offset in `text` of what is at `offset` in `collapseBlanks(text)`.
uint32_t uncollapsedOffset(std::string_view text, uint32_t offset);

} // namespace filecheck
