#include "core/syntax/directive_finder.h"

#include "core/text/characters.h"

#include <algorithm>
#include <charconv>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

constexpr std::array<std::pair<std::string_view, Kind>, 6> suffixes{{
    {"NEXT", Kind::Next},
    {"SAME", Kind::Same},
    {"NOT", Kind::Not},
    {"DAG", Kind::Dag},
    {"LABEL", Kind::Label},
    {"EMPTY", Kind::Empty},
}};

constexpr std::array<std::string_view, 8> suffixesWithNot{
    "DAG-NOT:",  "NOT-DAG:",  "NEXT-NOT:",  "NOT-NEXT:",
    "SAME-NOT:", "NOT-SAME:", "EMPTY-NOT:", "NOT-EMPTY:"};

bool eat(std::string_view &text, std::string_view expected) {
  bool seen = text.starts_with(expected);
  text.remove_prefix(seen ? expected.size() : 0);
  return seen;
}

void skipBlanks(std::string_view &text) {
  while (!text.empty() && isBlank(text.front()))
    text.remove_prefix(1);
}

bool readModifiersAndColon(std::string_view &rest, Head &head) {
  if (!eat(rest, "{"))
    return eat(rest, ":");
  do {
    skipBlanks(rest);
    head.literal = eat(rest, "LITERAL");
    skipBlanks(rest);
  } while (head.literal && eat(rest, ","));
  return head.literal && eat(rest, "}:");
}

bool readCount(std::string_view &rest, Head &head) {
  int32_t count = 0;
  std::from_chars(rest.data(), rest.data() + rest.size(), count);
  rest.remove_prefix(std::min(rest.find_first_not_of("0123456789"), rest.size()));
  if (count > 0 && (rest.starts_with(':') || rest.starts_with('{'))) {
    head.count = count;
    return readModifiersAndColon(rest, head);
  }
  head.kind = Kind::BadCount;
  eat(rest, ":");
  return true;
}

bool readSuffix(std::string_view &rest, Head &head) {
  if (eat(rest, "COUNT-"))
    return readCount(rest, head);
  for (auto [suffix, kind] : suffixes) {
    std::string_view after = rest;
    if (eat(after, suffix) && readModifiersAndColon(after, head)) {
      head.kind = kind;
      rest = after;
      return true;
    }
  }
  head.kind = Kind::BadNot;
  return std::ranges::any_of(suffixesWithNot, [&](auto suffix) { return eat(rest, suffix); });
}

} // namespace

bool existsIn(const CheckDialect &dialect, const Head &head) {
  using Suffixes = CheckDialect::Suffixes;
  if (head.kind == Kind::Underscore)
    return dialect.rejectsUnderscore;
  if (head.kind == Kind::BadNot)
    return dialect.rejectsJoinedNot;
  if (head.kind == Kind::BadCount && dialect.isPython)
    return false;
  if (dialect.suffixes == Suffixes::All)
    return true;
  if (head.literal)
    return false;
  if (head.kind == Kind::Plain)
    return head.size == 1;
  if (head.kind == Kind::Next || head.kind == Kind::Not)
    return true;
  return head.kind != Kind::BadCount &&
         (head.kind == Kind::Empty) == (dialect.suffixes == Suffixes::Minimal);
}

std::optional<Head> readHead(std::string_view afterPrefix) {
  std::string_view rest = afterPrefix;
  Head head;
  bool underscore = eat(rest, "_");
  if (!(underscore || eat(rest, "-") ? readSuffix(rest, head) : readModifiersAndColon(rest, head)))
    return std::nullopt;
  if (underscore)
    head.kind = Kind::Underscore;
  head.size = afterPrefix.size() - rest.size();
  return head;
}

DirectiveFinder::DirectiveFinder(const Flags &flags, PatternPool &pool)
    : flags_(flags), pool_(pool) {
  for (size_t index = 0; index < flags.prefixes.size() && index <= UINT16_MAX; ++index)
    prefixes_.push_back({flags.prefixes[index].text, static_cast<uint16_t>(index)});
  for (const FlagValue &prefix : flags.commentPrefixes)
    prefixes_.push_back({prefix.text});
  std::erase_if(prefixes_, [](const Prefix &prefix) { return !isValidPrefix(prefix.text); });
  std::ranges::stable_sort(prefixes_, std::greater(),
                           [](auto &prefix) { return prefix.text.size(); });
  for (const Prefix &prefix : prefixes_)
    startsPrefix_[static_cast<unsigned char>(prefix.text.front())] = true;
}

void DirectiveFinder::find(std::string_view line, uint32_t number,
                           std::vector<Directive> &directives) const {
  for (size_t at = 0; at < line.size(); ++at) {
    if (!startsPrefix_[static_cast<unsigned char>(line[at])] ||
        (at > 0 && isPrefixCharacter(line[at - 1])))
      continue;
    // Only the longest prefix that starts here is tried.
    auto prefix = std::ranges::find_if(
        prefixes_, [&](const Prefix &prefix) { return line.substr(at).starts_with(prefix.text); });
    if (prefix == prefixes_.end())
      continue;
    std::string_view rest = line.substr(at + prefix->text.size());
    std::optional<Head> head = prefix->index ? readHead(rest) : std::nullopt;
    if (head && !existsIn(*flags_.dialect, *head))
      continue;
    if (!head && (prefix->index || !rest.starts_with(':')))
      continue;
    size_t end = std::min(line.find('\r', at), line.size());
    if (head) {
      directives.push_back(read(line.substr(0, end), at, *prefix, *head));
      directives.back().line = number;
    }
    at = end;
  }
}

Directive DirectiveFinder::read(std::string_view line, uint32_t column, const Prefix &prefix,
                                const Head &head) const {
  uint32_t headEnd = column + prefix.text.size() + head.size;
  std::string_view text = line.substr(headEnd);
  const CheckDialect &dialect = *flags_.dialect;
  // Python's searches a NEXT as `.*` and then the pattern, and checks only the end of a full line.
  bool searchesGreedily = dialect.isPython && !dialect.takesWholeLines;
  if (searchesGreedily && flags_.strictWhitespace)
    text.remove_prefix(!text.empty() && isBlank(text.front()));
  else if (!flags_.strictWhitespace || !flags_.matchFullLines)
    text = trim(text);
  bool emptyLine = head.kind == Kind::Empty;
  PatternMode mode{
      .literal = head.literal,
      .strictWhitespace = flags_.strictWhitespace,
      .fullLines = flags_.matchFullLines && head.kind != Kind::Not && !head.literal && !emptyLine,
      .ignoreCase = flags_.ignoreCase,
      .emptyLine = emptyLine,
      .skipsLine =
          !emptyLine && (dialect.takesWholeLines || (dialect.isPython && head.kind == Kind::Next)),
      .takesLast = searchesGreedily && head.kind == Kind::Next,
      .dialect = &dialect};
  return {.pattern = &pool_.pattern(text, mode),
          .column = column,
          .headEnd = headEnd,
          .patternColumn = static_cast<uint32_t>(text.data() - line.data()),
          .count = head.count,
          .prefix = *prefix.index,
          .kind = head.kind};
}

} // namespace filecheck
