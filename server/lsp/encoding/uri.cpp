#include "server/lsp/encoding/uri.h"

#include "core/script/paths.h"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

namespace filecheck::lsp {

namespace urls = boost::urls;

std::optional<std::string> pathOfUri(std::string_view uri) {
  // Some editors leave brackets, spaces or letters beyond ASCII in the path, which a parser of
  // whole URIs would refuse.
  size_t authority = uri.find(':') + 1;
  size_t start = uri.find('/', uri.substr(authority).starts_with("//") ? authority + 2 : authority);
  if (start == std::string_view::npos)
    return std::nullopt;
  auto origin = urls::parse_uri(uri.substr(0, start + 1));
  auto encoded = urls::make_pct_string_view(uri.substr(start));
  if (!origin || !encoded || origin->scheme_id() != urls::scheme::file || origin->path() != "/" ||
      !(origin->host().empty() || origin->host() == "localhost"))
    return std::nullopt;
  std::string path = encoded->decode();
  if (path.find('\0') != std::string::npos)
    return std::nullopt;
  return normalPath(path);
}

std::string uriOfPath(std::string_view path) {
  return "file://" + urls::encode(path, urls::unreserved_chars + '/');
}

} // namespace filecheck::lsp
