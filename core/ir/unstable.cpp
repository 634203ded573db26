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
  if (isLlvm && (word.sigil() == '!' || word.sigil() == '#') && isNumber(word.name()))
    return Span{1, size};
  if (language != Language::Assembly)
    return std::nullopt;
  std::string_view name =
      word.text.substr(std::min<size_t>(word.text.find_first_not_of(".L$"), size));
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

/// The heap of a 64-bit process: up to twelve digits, as `%p` prints them.
bool isAddress(std::string_view word) {
  return word.starts_with("0x") && word.size() >= 11 && word.size() <= 14 && word[2] != '0' &&
         word[2] != 'f' && word.find_first_not_of("0123456789abcdef", 2) == npos;
}

} // namespace

std::optional<UnstablePart> unstablePartOf(const Word &word, Language language,
                                           std::string_view line) {
  if (std::optional<Span> digits = serialNumberIn(word, language, line))
    return UnstablePart{*digits, "{{[0-9]+}}"};
  if (language == Language::Other && isAddress(word.text))
    return findMachineText(word.text);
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
