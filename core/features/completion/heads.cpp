#include "core/edit/sharing.h"
#include "core/features/completion/sources.h"
#include "core/model/wording.h"
#include "core/text/characters.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> suffixes{{
    {":", "anywhere after the last match"},
    {"-NEXT:", "on the next line"},
    {"-SAME:", "on the same line"},
    {"-LABEL:", "starts a block that is checked on its own"},
    {"-NOT:", "nowhere between the matches around it"},
    {"-DAG:", "in any order with its neighbours"},
    {"-EMPTY:", "the next line is empty"},
    {"-COUNT-2:", "so many times in a row"},
    {"{LITERAL}:", "without regexes or variables"},
}};

/// In C, a line that starts with `#`, `*` or `-` is code, unless the file's own directives do too.
bool startsComment(const Document &document, size_t call, Position position,
                   std::string_view lead) {
  std::string_view mark = trim(lead);
  return isCommentLead(lead) && (mark.starts_with("//") || mark.starts_with(';') ||
                                 mark == trim(styleAt(document, call, position.line).lead));
}

} // namespace

Completions completeHead(const Document &document, Position position) {
  std::string_view line = document.text().line(position.line);
  uint32_t begin = position.column;
  while (begin > 0 && isPrefixCharacter(line[begin - 1]))
    --begin;
  uint32_t end = position.column;
  while (end < line.size() && isPrefixCharacter(line[end]))
    ++end;
  bool hasColon = line.substr(end).starts_with(':');
  std::string_view typed = line.substr(begin, position.column - begin);
  std::vector<Prefix> prefixes = prefixesAt(document, position.line);
  if (prefixes.empty() ||
      !startsComment(document, prefixes.front().readers.front(), position, line.substr(0, begin)))
    return {};

  Completions completions;
  for (const Prefix &prefix : prefixes) {
    const Flags &flags = document.calls()[prefix.readers.front()].flags();
    bool wantsBlank =
        end + hasColon == line.size() && !(flags.strictWhitespace && flags.matchFullLines);
    for (auto [suffix, meaning] : suffixes) {
      std::string head = fmt::format("{}{}", prefix.name, suffix);
      if (!std::ranges::equal(typed, head.substr(0, typed.size()), {}, toLower, toLower))
        continue;
      completions.push_back(
          {Completion::Kind::Directive,
           head,
           fmt::format("{}; {}", meaning, nameCalls(document, prefix.readers)),
           {onLine(position.line, {begin, end + hasColon}),
            fmt::format("{}{}", head, wantsBlank && suffix != "-EMPTY:" ? " " : "")}});
    }
  }
  return completions;
}

} // namespace filecheck
