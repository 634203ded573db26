// Bytes as an editor sees them. A byte that is not part of UTF-8 counts as one character.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace filecheck::lsp {

bool isUtf8(std::string_view bytes);

/// With U+FFFD for each stray byte.
std::string withValidUtf8(std::string_view bytes);

/// Valid UTF-8 in which control characters, other than tabs and line ends, are visible symbols.
/// Lines and UTF-16 columns stay as they were.
std::string displayable(std::string_view bytes);

uint32_t utf16Length(std::string_view bytes);

/// The offset that lies `units` UTF-16 code units into `bytes`, clamped to their end. The middle of
/// a surrogate pair counts as its start.
uint32_t utf16Offset(std::string_view bytes, uint32_t units);

/// Whether an editor may have decoded `bytes` as `decoded`, giving each stray byte a character.
bool decodesTo(std::string_view bytes, std::string_view decoded);

} // namespace filecheck::lsp
