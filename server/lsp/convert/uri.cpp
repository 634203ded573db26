#include "server/lsp/convert/uri.h"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include <filesystem>

namespace filecheck {

namespace urls = boost::urls;

std::optional<std::string> pathOfUri(std::string_view uri) {
  // Some editors leave brackets, spaces or letters beyond ASCII as they are.
  constexpr auto kept = urls::unreserved_chars + urls::grammar::lut_chars("%/:");
  std::string strict = urls::encode(uri, kept);
  auto parsed = urls::parse_uri(strict);
  if (!parsed || parsed->scheme_id() != urls::scheme::file)
    return std::nullopt;
  std::string host = parsed->host();
  std::string path = parsed->path();
  if ((!host.empty() && host != "localhost") || !path.starts_with('/') ||
      path.find('\0') != std::string::npos)
    return std::nullopt;
  return std::filesystem::path(path).lexically_normal().string();
}

std::string uriOfPath(std::string_view path) {
  return "file://" + urls::encode(path, urls::unreserved_chars + '/');
}

} // namespace filecheck
