#include "core/script/test_setup.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

size_t featureEnd(std::string_view text, size_t at) {
  while (at < text.size()) {
    if (text.substr(at).starts_with("{{"))
      at = std::min(text.find("}}", at), text.size() - 2) + 2;
    else if (isPrefixCharacter(text[at]) || contains("+=.", text.substr(at, 1)))
      ++at;
    else
      break;
  }
  return at;
}

} // namespace

TestSetup::TestSetup(std::string path, std::shared_ptr<const Script> script, SuiteText suite,
                     Copies copies)
    : path(std::move(path)), script(std::move(script)), suite(std::move(suite)),
      copies(std::move(copies)), tools(toolCommandsOf(*this->script)) {
  for (const auto &[keyword, start, text] : this->script->lines) {
    if (keyword != Keyword::Requires && keyword != Keyword::Unsupported &&
        keyword != Keyword::Xfail)
      continue;
    for (uint32_t at = spellingOf(keyword).size(); at < text.size(); ++at) {
      uint32_t end = featureEnd(text, at);
      if (end > at)
        features.push_back({text.substr(at, end - at),
                            onLine(start.line, {start.column + at, start.column + end}), keyword});
      at = end;
    }
  }
}

bool TestSetup::conditionsMention(Words parts) const {
  return std::ranges::any_of(
      features, [&](const Feature &feature) { return containsAny(feature.name, parts); });
}

TextEdit TestSetup::insertFirst(const Text &text, std::string_view line) const {
  // The new line takes over the old one's start, which may open a comment or the file.
  Position start = script->lines.front().start;
  std::string_view lead = text.line(start.line).substr(0, start.column);
  if (lead.starts_with(byteOrderMark))
    lead.remove_prefix(byteOrderMark.size());
  bool opensComment = containsAny(lead, {"/*", "(*", "<!--", "\"\"\""});
  return {{start, start},
          fmt::format("{}{}{}", line, text.lineEnding(start.line),
                      opensComment ? std::string(lead.size(), ' ') : std::string(lead))};
}

} // namespace filecheck
