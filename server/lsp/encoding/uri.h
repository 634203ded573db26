// File URIs and paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace filecheck::lsp {

/// The absolute path that a `file:` URI names on this machine. Absent for any other URI.
std::optional<std::string> pathOfUri(std::string_view uri);

std::string uriOfPath(std::string_view path);

} // namespace filecheck::lsp
