#include "core/ir/words.h"

#include "core/match/tokens.h"
#include "core/text/substrings.h"

namespace filecheck::ir {
namespace {

bool isSigil(char c) { return c == '%' || c == '@' || c == '!' || c == '#' || c == '^'; }
bool isNameByte(char c) { return isWordByte(c) || c == '.' || c == '$'; }

size_t nameEnd(std::string_view line, size_t at, bool mayHaveDashes) {
  auto isInnerDash = [&] {
    return mayHaveDashes && line[at] == '-' && at + 1 < line.size() && isLetter(line[at + 1]);
  };
  while (at < line.size() && (isNameByte(line[at]) || isInnerDash()))
    ++at;
  return at;
}

} // namespace

char Word::sigil() const { return isSigil(text.front()) ? text.front() : '\0'; }

std::vector<Word> wordsOf(std::string_view line) {
  std::vector<Word> words;
  for (size_t at = 0, end = 0; at < line.size(); at = end) {
    bool isWord = false;
    if (line[at] == '"') {
      end = stringEnd(line, at);
      isWord = at == 0 && line.substr(end).starts_with(':'); // a block's quoted label
    } else if (isSigil(line[at])) {
      bool isSymbol = line[at] == '%' || line[at] == '@';
      end = isSymbol && line.substr(at + 1).starts_with('"') ? stringEnd(line, at + 1)
                                                             : nameEnd(line, at + 1, isSymbol);
      isWord = end > at + 1;
    } else {
      isWord = isNameByte(line[at]);
      end = isWord ? nameEnd(line, at, at == 0) : at + 1;
    }
    if (isWord)
      words.push_back(
          {{static_cast<uint32_t>(at), static_cast<uint32_t>(end)}, line.substr(at, end - at)});
  }
  return words;
}

Word withoutSubregister(const Word &word) {
  std::string_view whole = word.text.substr(0, word.text.find('.'));
  if (word.sigil() != '%' || !isNumber(whole.substr(1)))
    return word;
  return {{word.span.begin, word.span.begin + static_cast<uint32_t>(whole.size())}, whole};
}

std::optional<Word> wordAt(std::string_view line, uint32_t column) {
  std::optional<Word> found;
  for (const Word &word : wordsOf(line))
    if (word.span.touches(column))
      found = word;
  return found;
}

bool isNumber(std::string_view text) { return !text.empty() && std::ranges::all_of(text, isDigit); }

std::string_view longerOpcode(std::string_view opcode) {
  for (std::string_view longer : {"fadd", "fsub", "fmul", "xor"})
    if (longer.substr(1) == opcode)
      return longer;
  return "";
}

} // namespace filecheck::ir
