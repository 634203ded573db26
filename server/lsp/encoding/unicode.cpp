#include "server/lsp/encoding/unicode.h"

#include "core/text/substrings.h"

#include <utf8.h>

#include <iterator>

namespace filecheck::lsp {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

struct Character {
  char32_t code = 0;
  uint32_t size = 1;

  bool isStray() const { return code == replacementCharacter && size == 1; }
  uint32_t utf16Units() const { return code > 0xFFFF ? 2 : 1; }
};

Character firstCharacter(std::string_view bytes) {
  if (static_cast<unsigned char>(bytes.front()) < 0x80)
    return {static_cast<char32_t>(bytes.front())};
  std::string_view longest = bytes.substr(0, 4);
  if (utf8::find_invalid(longest.begin(), longest.end()) == longest.begin())
    return {replacementCharacter};
  auto end = longest.begin();
  char32_t code = utf8::unchecked::next(end);
  return {code, static_cast<uint32_t>(end - longest.begin())};
}

Character takeCharacter(std::string_view &bytes) {
  Character character = firstCharacter(bytes);
  bytes.remove_prefix(character.size);
  return character;
}

bool isPlain(char c) { return (c >= ' ' && c <= '~') || c == '\n' || c == '\t'; }

char32_t visible(char32_t code) {
  constexpr char32_t controlPictures = 0x2400;
  if (code < ' ')
    return controlPictures + code;
  return code >= 0x7F && code < 0xA0 ? replacementCharacter : code;
}

} // namespace

bool isUtf8(std::string_view bytes) { return utf8::is_valid(bytes.begin(), bytes.end()); }

std::string withValidUtf8(std::string_view bytes) {
  std::string result;
  while (!bytes.empty())
    utf8::unchecked::append(takeCharacter(bytes).code, std::back_inserter(result));
  return result;
}

std::string displayable(std::string_view bytes) {
  std::string result;
  result.reserve(bytes.size());
  while (true) {
    // Outputs are megabytes of plain text, which is copied in one piece.
    size_t plain = leading(bytes, isPlain).size();
    result += bytes.substr(0, plain);
    bytes.remove_prefix(plain);
    if (bytes.empty())
      break;
    bool endsLine = bytes.starts_with("\r\n");
    char32_t code = takeCharacter(bytes).code;
    utf8::unchecked::append(endsLine ? code : visible(code), std::back_inserter(result));
  }
  return result;
}

uint32_t utf16Length(std::string_view bytes) {
  uint32_t units = leading(bytes, isPlain).size();
  bytes.remove_prefix(units);
  while (!bytes.empty())
    units += takeCharacter(bytes).utf16Units();
  return units;
}

uint32_t utf16Offset(std::string_view bytes, uint32_t units) {
  uint32_t offset = 0;
  while (!bytes.empty()) {
    Character character = takeCharacter(bytes);
    if (character.utf16Units() > units)
      break;
    units -= character.utf16Units();
    offset += character.size;
  }
  return offset;
}

bool decodesTo(std::string_view bytes, std::string_view decoded) {
  while (!bytes.empty() && !decoded.empty()) {
    Character original = takeCharacter(bytes);
    Character shown = takeCharacter(decoded);
    if (original.isStray() ? shown.size == 1 || shown.size == 4 : original.code != shown.code)
      return false;
  }
  return bytes.empty() && decoded.empty();
}

} // namespace filecheck::lsp
