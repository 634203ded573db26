#include "server/lsp/convert/markup.h"

#include "core/text/characters.h"
#include "server/lsp/encoding/unicode.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace filecheck::lsp {
namespace {

/// Between letters or digits, as in `a_b`, underscores neither open nor close emphasis.
bool isInnerUnderscore(std::string_view text, size_t at) {
  if (text[at] != '_')
    return false;
  size_t before = text.find_last_not_of('_', at);
  size_t after = text.find_first_not_of('_', at);
  return before != npos && after != npos && isAlphanumeric(text[before]) &&
         isAlphanumeric(text[after]);
}

// Only what could start markup is escaped, since some editors show the backslashes.
std::string escaped(std::string_view text) {
  constexpr std::string_view special = "\\`*_[]<>&~|#$";
  std::string result;
  std::string shown = displayable(text);
  for (size_t at = 0; at < shown.size(); ++at) {
    char c = shown[at];
    if (special.find(c) != npos && !isInnerUnderscore(shown, at))
      result += '\\';
    result += c == '\n' || c == '\r' ? ' ' : c;
  }
  return result;
}

/// An output line can be megabytes long.
std::string shortened(std::string_view code) {
  constexpr uint32_t maxCharacters = 2000;
  uint32_t end = utf16Offset(code, maxCharacters);
  return displayable(code.substr(0, end)) + (end < code.size() ? "..." : "");
}

std::string fenceFor(std::string_view code, size_t minimum) {
  size_t longest = minimum - 1;
  size_t run = 0;
  for (char c : code) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  std::string fence(longest + 1, '`');
  return fence;
}

} // namespace

Markup::Markup(const Json &formats)
    : markdown_(formats.is_array() && !formats.empty() && formats.front() == "markdown") {}

Markup &Markup::text(std::string_view text) {
  value_ += markdown_ ? escaped(text) : displayable(text);
  return *this;
}

Markup &Markup::bold(std::string_view text) {
  value_ += markdown_ ? fmt::format("**{}**", escaped(text)) : displayable(text);
  return *this;
}

Markup &Markup::code(std::string_view code) {
  std::string shown = shortened(code);
  std::string fence = fenceFor(shown, 1);
  // Markdown strips one space from each end, unless there is nothing else.
  bool padded = shown.find_first_not_of(' ') != std::string::npos &&
                (fence.size() > 1 || shown.starts_with(' '));
  std::string_view padding = padded ? " " : "";
  value_ += markdown_ ? fmt::format("{}{}{}{}{}", fence, padding, shown, padding, fence) : shown;
  return *this;
}

Markup &Markup::link(std::string_view text, std::string_view uri, uint32_t line) {
  // The client's own URI may hold anything but what is ruled out here.
  if (!markdown_ || uri.find_first_of("<>\\\r\n") != std::string_view::npos)
    return this->text(text);
  value_ += fmt::format("[{}](<{}#L{}>)", escaped(text), uri, line + 1);
  return *this;
}

Markup &Markup::paragraph() {
  std::string_view separator = markdown_ ? "\n\n" : "\n";
  if (!value_.empty() && !value_.ends_with(separator))
    value_ += separator;
  return *this;
}

Markup &Markup::codeBlock(std::string_view code) {
  paragraph();
  std::string shown = shortened(code);
  std::string fence = fenceFor(shown, 3);
  value_ +=
      markdown_ ? fmt::format("{}text\n{}\n{}", fence, shown, fence) : fmt::format("    {}", shown);
  return paragraph();
}

Json Markup::toJson() const {
  return {{"kind", markdown_ ? "markdown" : "plaintext"},
          {"value", value_.substr(0, value_.find_last_not_of('\n') + 1)}};
}

} // namespace filecheck::lsp
