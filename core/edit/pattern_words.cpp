#include "core/edit/pattern_words.h"

#include "core/ir/words.h"
#include "core/model/wording.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

bool separates(char c) { return std::string_view(",()[]{}<>=:;\"").find(c) != npos; }

bool isNumeral(std::string_view text) {
  text.remove_prefix(text.starts_with('-'));
  return !text.empty() && isDigit(text.front());
}

std::string generalWord(const PatternWord &word, bool keepsNumbers) {
  std::string_view text = word.shape;
  if (text.starts_with("[[:"))
    text.remove_prefix(3);
  else if (text.starts_with("{{"))
    text.remove_prefix(2);
  if (text.starts_with('%') || text.starts_with('^'))
    return "X";
  bool isCounted = text.size() > 1 && (word.hasBlock || isDigit(text[1]));
  if (isCounted && (text[0] == '!' || text[0] == '#' || text[0] == '$') &&
      (word.hasBlock || !keepsNumbers))
    return fmt::format("{}N", text[0]);
  if (!word.hasBlock)
    return isNumeral(text) && !keepsNumbers ? "N" : word.shape;
  size_t block = std::min(word.shape.find("[["), word.shape.find("{{"));
  bool isNumeric = word.mentions.empty() || word.shape.substr(block).starts_with("[[#");
  return fmt::format("{}{}", word.shape.substr(0, block), isNumeric ? 'N' : 'X');
}

/// `@llvm.memcpy.p0.p0.i64` without the types.
std::string_view intrinsicOf(std::string_view name) {
  for (size_t dot = 0; (dot = name.find('.', dot + 1)) != npos;)
    for (std::string_view type : {"p", "i", "f", "bf", "v", "nxv"})
      if (std::string_view rest = name.substr(dot + 1);
          rest.empty() || (rest.starts_with(type) && isNumeral(rest.substr(type.size()))))
        return name.substr(0, dot);
  return name;
}

std::string withBlocksAsNames(const Pattern &pattern) {
  std::string text;
  for (const Piece &piece : pattern.pieces)
    text += piece.kind == Piece::Kind::Text ? pattern.slice(piece.span) : " %x ";
  return text;
}

} // namespace

bool PatternWord::isSeparator() const { return shape.size() == 1 && separates(shape.front()); }

bool takesAnything(const Pattern &pattern, const Piece &piece) {
  std::string_view body = pattern.slice(piece.body);
  return piece.kind == Piece::Kind::Regex && (body == ".*" || body == ".+") &&
         !pattern.slice({0, piece.span.begin}).ends_with('%');
}

std::vector<PatternWord> wordsOf(const Pattern &pattern) {
  std::vector<PatternWord> words;
  bool isOpen = false;
  auto add = [&](Span span, bool standsAlone) -> PatternWord & {
    if (!isOpen || standsAlone)
      words.push_back({span});
    isOpen = !standsAlone;
    words.back().span.end = span.end;
    words.back().shape += pattern.slice(span);
    return words.back();
  };
  for (uint32_t index = 0, mention = 0; index < pattern.pieces.size(); ++index) {
    const Piece &piece = pattern.pieces[index];
    if (piece.kind == Piece::Kind::Text) {
      for (uint32_t at = piece.span.begin; at < piece.span.end; ++at)
        if (isBlank(pattern.text[at]))
          isOpen = false;
        else
          add({at, at + 1}, separates(pattern.text[at]));
      continue;
    }
    PatternWord &word = add(piece.span, takesAnything(pattern, piece));
    word.hasBlock = true;
    std::vector<Span> names;
    for (; mention < pattern.mentions.size() && pattern.mentions[mention].piece == index; ++mention)
      word.mentions.push_back(mention), names.push_back(pattern.mentions[mention].name);
    std::ranges::sort(names);
    for (Span name : names)
      word.shape.erase(word.shape.size() - (piece.span.end - name.begin), name.size());
  }
  return words;
}

std::string withoutNames(const Pattern &pattern, std::span<const PatternWord> words,
                         bool keepsNumbers) {
  std::string text;
  for (const PatternWord &word : words) {
    if (!text.empty() && isBlank(pattern.text[word.span.begin - 1]))
      text += ' ';
    text += generalWord(word, keepsNumbers);
  }
  return text.ends_with(',') ? text + ' ' : text;
}

std::string operationOf(std::string_view line) {
  std::vector<ir::Word> words = ir::wordsOf(line);
  for (const ir::Word &word : words)
    if (word.text.starts_with("@llvm.") && line.find("call") < word.span.begin)
      return fmt::format("calls of {}", quote(intrinsicOf(word.text)));
  for (const ir::Word &word : words) {
    bool isRecord = word.text.size() > 1 && (word.sigil() == '#' || word.sigil() == '!') &&
                    line.substr(word.span.end).starts_with('('); // `#dbg_value(`, `!DIFile(`
    if ((word.sigil() && !isRecord) || isNumeral(word.text) || word.text.ends_with("tail"))
      continue;
    return trim(line.substr(word.span.end)) == ":" ? "a label" : quote(word.text);
  }
  return "a line";
}

std::string operationOf(const Pattern &pattern) { return operationOf(withBlocksAsNames(pattern)); }

std::string describeLine(const Pattern &pattern) {
  std::string line = withBlocksAsNames(pattern);
  std::vector<ir::Word> words = ir::wordsOf(line);
  for (const ir::Word &word : words)
    if (word.sigil() == '@' && line.find("call") < word.span.begin &&
        line.substr(word.span.end, 1).find_first_of(",)") == npos)
      return fmt::format("a call of {}", quote(intrinsicOf(word.text)));
  if (!words.empty() && words.front().sigil() == '@' && !words.front().name().empty())
    return fmt::format("a line with {}", quote(words.front().text));
  std::string operation = operationOf(line);
  return operation.starts_with('`') ? "a line with " + operation : operation;
}

} // namespace filecheck
