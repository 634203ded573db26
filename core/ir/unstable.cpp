#include "core/ir/unstable.h"

#include "core/match/tokens.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

using namespace ir;

std::optional<Span> serialNumberIn(const Word &word, Language language, std::string_view line) {
  auto size = static_cast<uint32_t>(word.text.size());
  bool isLlvm = language == Language::Llvm ||
                (language == Language::Other &&
                 (line.starts_with("declare ") || line.starts_with("attributes #") ||
                  line.starts_with('!') || line.starts_with('@')));
  // In assembly without labels, `#4` is a constant, and comes after a comma.
  bool isMetadata = word.sigil() == '!' && language != Language::Assembly;
  bool isAttributes =
      word.sigil() == '#' &&
      (isLlvm || (language == Language::Other && line.substr(0, word.span.begin).ends_with(") ") &&
                  line.find('@') < word.span.begin));
  if ((isMetadata || isAttributes) && isNumber(word.name()))
    return Span{1, size};
  if (language != Language::Assembly)
    return std::nullopt;
  std::string_view name =
      word.text.substr(std::min<size_t>(word.text.find_first_not_of(".L$_"), size));
  for (std::string_view kind : {"BB", "CPI", "JTI", "tmp", "func_begin", "func_end"}) {
    if (!name.starts_with(kind) || (name.size() == size && kind != "BB"))
      continue;
    std::string_view digits = name.substr(kind.size());
    auto begin = static_cast<uint32_t>(size - digits.size());
    if (digits = digits.substr(0, digits.find('_')); isNumber(digits))
      return Span{begin, begin + static_cast<uint32_t>(digits.size())};
  }
  return std::nullopt;
}

/// MLIR prints the aliases of one kind as `#map`, `#map1` and so on.
std::optional<Span> aliasNumberIn(const Word &word) {
  for (std::string_view kind : {"#map", "#set", "#loc"})
    if (word.text == kind ||
        (word.text.starts_with(kind) && isNumber(word.text.substr(kind.size()))))
      return Span{static_cast<uint32_t>(kind.size()), word.span.size()};
  return std::nullopt;
}

/// Whether the number after `before` is a line or a column: `a.c:7:1`, `line:7:1`, `column: 1`.
bool precedesPosition(std::string_view before) {
  if (before.ends_with("line: ") || before.ends_with("column: "))
    return true;
  if (!before.ends_with(':'))
    return false;
  before.remove_suffix(1);
  std::string_view word = before.substr(before.find_last_of(" \t<(,:") + 1);
  if (isNumber(word))
    return precedesPosition(before.substr(0, before.size() - word.size()));
  size_t dot = word.rfind('.');
  bool isFileName = dot != npos && dot > 0 && dot + 1 < word.size() && isLetter(word[dot + 1]) &&
                    word.front() != '%';
  return word == "line" || word == "col" || isFileName || word.ends_with('>');
}

bool isHex(std::string_view word, size_t leastDigits) {
  constexpr size_t mostDigits = 12;
  return word.starts_with("0x") && word.size() >= 2 + leastDigits &&
         word.size() <= 2 + mostDigits && word[2] != '0' &&
         word.find_first_not_of("0123456789abcdef", 2) == npos;
}

/// The heap of a 64-bit process, as `%p` prints it. A mask is none.
bool isAddress(std::string_view word) {
  return isHex(word, 9) && word.find_first_not_of("0f", 3) != npos;
}

} // namespace

std::optional<UnstablePart> unstablePartOf(const Word &word, Language language,
                                           std::string_view line) {
  if (std::optional<Span> digits = serialNumberIn(word, language, line))
    return UnstablePart{*digits, "{{[0-9]+}}"};
  if (language == Language::Assembly)
    return std::nullopt;
  if (std::optional<Span> digits = aliasNumberIn(word))
    return UnstablePart{*digits, "{{[0-9]*}}"};
  if (isNumber(word.text) && precedesPosition(line.substr(0, word.span.begin)))
    return UnstablePart{{0, word.span.size()}, "{{[0-9]+}}"};
  // A 32-bit host's addresses look like constants, except in a dump of a tree.
  bool isNode = std::min(line.find("|-"), line.find("`-")) < word.span.begin;
  // MIR prints metadata that has no number as `<0x55e1c135f08>`.
  bool mayBeAddress = language == Language::Other ||
                      (language == Language::Mir && line.substr(0, word.span.begin).ends_with('<'));
  if (mayBeAddress && (isAddress(word.text) || (isNode && isHex(word.text, 6))))
    return UnstablePart{{2, word.span.size()}, "{{[0-9a-f]+}}"};
  return std::nullopt;
}

std::vector<Span> absoluteFolders(std::string_view line) {
  constexpr std::string_view separators = " \t\"'<>()[]=,:";
  std::vector<Span> folders;
  for (size_t begin = 0, end = 0; (begin = line.find('/', end)) != npos;) {
    end = std::min(line.find_first_of(separators, begin), line.size());
    std::string_view path = line.substr(begin, end - begin);
    if ((begin == 0 || separators.find(line[begin - 1]) != npos) &&
        std::ranges::count(path, '/') > (path.starts_with("/usr/") ? 3 : 2) && path[1] != '/' &&
        path[1] != '*')
      folders.push_back(
          {static_cast<uint32_t>(begin), static_cast<uint32_t>(begin + path.rfind('/') + 1)});
  }
  return folders;
}

std::optional<UnstablePart> findMachineText(std::string_view text) {
  std::vector<Span> folders = absoluteFolders(text);
  for (uint32_t at = 0; at < text.size(); at = tokenEnd(text, at)) {
    if (isAddress(text.substr(at, tokenEnd(text, at) - at)))
      return UnstablePart{{at + 2, tokenEnd(text, at)}, "{{[0-9a-f]+}}"};
    if (!folders.empty() && at == folders.front().begin)
      return UnstablePart{folders.front(), "{{[^ ]*}}"};
  }
  return std::nullopt;
}

} // namespace filecheck
