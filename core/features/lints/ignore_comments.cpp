#include "core/features/lints/ignore_comments.h"

#include "core/text/scanner.h"
#include "core/text/substrings.h"

namespace filecheck::lints {
namespace {

constexpr std::string_view forLine = "filecheck-ignore(";
constexpr std::string_view forFile = "filecheck-ignore-file(";

std::vector<std::string_view> codesAfter(std::string_view line, std::string_view marker) {
  size_t at = line.find(marker);
  size_t close = at == npos ? npos : line.find(')', at);
  if (close == npos || close == at + marker.size())
    return {};
  std::vector codes = split(line.substr(0, close).substr(at + marker.size()), ',');
  std::ranges::transform(codes, codes.begin(), trim);
  return codes;
}

bool names(std::string_view line, std::string_view code) {
  return std::ranges::count(codesAfter(line, forLine), code) > 0;
}

/// A reason may follow the comment, but a colon there makes the line a directive of its own.
bool standsAlone(std::string_view line) {
  size_t at = line.find(forLine);
  return at != npos && std::ranges::none_of(line.substr(0, at), isAlphanumeric) &&
         !contains(line.substr(at), ":");
}

} // namespace

bool isIgnoredAt(const Text &text, uint32_t line, std::string_view code) {
  if (names(text.line(line), code))
    return true;
  for (; line > 0 && standsAlone(text.line(line - 1)); --line)
    if (names(text.line(line - 1), code))
      return true;
  return false;
}

std::vector<std::string_view> codesIgnoredInFile(std::string_view line) {
  return codesAfter(line, forFile);
}

} // namespace filecheck::lints
