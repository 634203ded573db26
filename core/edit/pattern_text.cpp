#include "core/edit/pattern_text.h"

#include "core/host/comments.h"
#include "core/syntax/directive_finder.h"

#include <fmt/format.h>
#include <utf8.h>

#include <utility>

namespace filecheck {
namespace {

bool isControl(char c) { return (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == 127; }

/// Whether `text`, which ends in a colon, ends in the head of a directive of any call.
bool endsWithHead(const Document &document, std::string_view text) {
  for (const Call &call : document.calls())
    for (const FlagValue &prefix : call.flags().prefixes)
      if (size_t at = text.rfind(prefix.text);
          at != std::string_view::npos && readHead(text.substr(at + prefix.text.size())))
        return true;
  return false;
}

} // namespace

PatternText &PatternText::text(std::string_view text) {
  pending_ += text;
  return *this;
}

PatternText &PatternText::block(std::string_view block) {
  flush(block.front());
  pattern_ += block;
  groups_ += block.starts_with('{') || block.find(':') != std::string_view::npos;
  return *this;
}

uint32_t PatternText::groups() const {
  PatternText rest(document_);
  rest.text(pending_).flush('[');
  return groups_ + rest.groups_;
}

std::string PatternText::finish() {
  flush('\n');
  return std::move(pattern_);
}

void PatternText::flush(char next) {
  std::string_view text = pending_;
  size_t invalid = utf8::find_invalid(text.begin(), text.end()) - text.begin();
  std::string regex;
  auto closeRegex = [&] {
    if (regex.empty())
      return;
    // A brace just before the regex would be taken for the first of its own.
    if (pattern_.ends_with('{'))
      pattern_.pop_back(), regex.insert(0, "[{]");
    pattern_ += fmt::format("{{{{{}}}}}", std::exchange(regex, {}));
    ++groups_;
  };
  for (size_t at = 0; at < text.size(); ++at) {
    char c = text[at];
    char after = at + 1 < text.size() ? text[at + 1] : next;
    bool isDoubled = c == after || (at > 0 && c == text[at - 1]);
    if (at > invalid)
      invalid = utf8::find_invalid(text.begin() + at, text.end()) - text.begin();
    if (at == invalid || isControl(c))
      regex += '.';
    else if (c == '[' && isDoubled)
      regex += "\\[";
    else if (c == '{' && isDoubled)
      regex += "[{]";
    else if (c == '\\' && after == '\n')
      regex += "\\\\";
    else if (endsWithHostSyntax(text.substr(0, at + 1)) ||
             (c == ':' && endsWithHead(document_, text.substr(0, at + 1))))
      regex += c == '.' ? "\\." : std::string(1, c);
    else
      closeRegex(), pattern_ += c;
  }
  closeRegex();
  pending_.clear();
}

std::string escapePattern(const Document &document, std::string_view text) {
  return PatternText(document).text(text).finish();
}

} // namespace filecheck
