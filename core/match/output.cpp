#include "core/match/output.h"

#include "core/text/blanks.h"

namespace filecheck {
namespace {

std::optional<Text> withoutCarriageReturns(std::string_view bytes) {
  size_t at = bytes.find("\r\n");
  if (at == std::string_view::npos)
    return std::nullopt;
  std::string result;
  for (; at != std::string_view::npos; at = bytes.find("\r\n")) {
    result += bytes.substr(0, at);
    bytes.remove_prefix(at + 1);
  }
  return Text(std::move(result.append(bytes)));
}

} // namespace

Output::Output(std::string bytes)
    : original_(std::move(bytes)), strict_(withoutCarriageReturns(original_.bytes())) {
  std::string_view strict = canonical(true).bytes();
  if (std::string collapsed = collapseBlanks(strict); collapsed != strict)
    collapsed_.emplace(std::move(collapsed));
}

const Text &Output::canonical(bool strictWhitespace) const {
  if (!strictWhitespace && collapsed_)
    return *collapsed_;
  return strict_ ? *strict_ : original_;
}

Range Output::originalRange(Span span, bool strictWhitespace) const {
  auto original = [&](uint32_t offset) {
    Position position = canonical(strictWhitespace).positionOf(offset);
    if (!strictWhitespace)
      position.column = uncollapsedOffset(original_.line(position.line), position.column);
    return position;
  };
  return {original(span.begin), original(span.end)};
}

} // namespace filecheck
