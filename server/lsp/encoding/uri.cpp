// Written out, since Boost.URL would be the only compiled C++ library, and many systems lack it.
#include "server/lsp/encoding/uri.h"

#include "core/script/paths.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

/// Absent if an escape is malformed or stands for NUL.
std::optional<std::string> percentDecoded(std::string_view text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%') {
      std::string_view digits = text.substr(at + 1, 2);
      const char *end = std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr;
      if (end - digits.data() != 2)
        return std::nullopt;
      at += digits.size();
    }
    if (byte == 0)
      return std::nullopt;
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

} // namespace

std::optional<std::string> pathOfUri(std::string_view uri) {
  // Some editors leave brackets, spaces or letters beyond ASCII in the path, so it may hold any.
  size_t authority = uri.find(':') + 1;
  size_t start = uri.find('/', uri.substr(authority).starts_with("//") ? authority + 2 : authority);
  if (start == std::string_view::npos)
    return std::nullopt;
  std::string origin(uri.substr(0, start));
  std::ranges::transform(origin, origin.begin(), [](unsigned char c) { return std::tolower(c); });
  if (origin != "file:" && origin != "file://" && origin != "file://localhost")
    return std::nullopt;
  std::optional<std::string> path = percentDecoded(uri.substr(start));
  return path ? std::optional(normalPath(*path)) : std::nullopt;
}

std::string uriOfPath(std::string_view path) {
  std::string uri = "file://";
  for (char c : path) {
    auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) || std::string_view("/-._~").find(c) != std::string_view::npos)
      uri += c;
    else
      uri += fmt::format("%{:02X}", byte);
  }
  return uri;
}

} // namespace filecheck::lsp
