#include "core/syntax/numbers.h"

#include "core/text/characters.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr uint32_t maxPrecision = 255;

} // namespace

std::optional<NumberFormat> parseFormat(std::string_view text) {
  NumberFormat format{.conversion = isLetter(text.back()) ? text.back() : 'u',
                      .alternate = text.starts_with("%#")};
  if (size_t dot = text.find('.'); dot != std::string_view::npos) {
    auto result = std::from_chars(&text[dot + 1], text.data() + text.size(), format.precision);
    if (result.ec != std::errc() || format.precision > maxPrecision)
      return std::nullopt;
  }
  if (format.alternate && !format.isHex())
    return std::nullopt;
  return format;
}

std::string spell(const NumberFormat &format) {
  return fmt::format("%{}{}{}", format.alternate ? "#" : "",
                     format.precision > 0 ? fmt::format(".{}", format.precision) : "",
                     format.conversion);
}

std::string wildcardFor(const NumberFormat &format) {
  std::string_view letters = format.conversion == 'x' ? "a-f" : format.isHex() ? "A-F" : "";
  std::string_view lead = format.conversion == 'd' ? "-?" : format.alternate ? "0x" : "";
  std::string digit = fmt::format("[0-9{}]", letters);
  if (format.precision == 0)
    return fmt::format("{}{}+", lead, digit);
  // Zeros pad a number up to the precision, and no further.
  return fmt::format("{}([1-9{}]{}*)?{}{{{}}}", lead, letters, digit, digit, format.precision);
}

uint32_t radixOf(std::string_view literal) {
  literal.remove_prefix(literal.starts_with('-'));
  if (literal.size() < 2 || literal[0] != '0')
    return 10;
  if (toLower(literal[1]) == 'x')
    return 16;
  return toLower(literal[1]) == 'b' ? 2 : 8;
}

std::string_view digitsOf(std::string_view number, uint32_t radix) {
  number.remove_prefix(number.starts_with('-'));
  char letter = number.size() > 1 && number[0] == '0' ? number[1] : '\0';
  bool prefixed = (radix == 16 && toLower(letter) == 'x') ||
                  (radix == 2 && toLower(letter) == 'b') || (radix == 8 && letter == 'o');
  return number.substr(prefixed ? 2 : 0);
}

uint32_t digitValue(char digit) {
  if (isDigit(digit))
    return digit - '0';
  return isLetter(digit) ? toLower(digit) - 'a' + 10 : none;
}

bool isNumber(std::string_view number, uint32_t radix) {
  std::string_view digits = digitsOf(number, radix);
  return !digits.empty() &&
         std::ranges::all_of(digits, [&](char digit) { return digitValue(digit) < radix; });
}

bool fitsIn64Bits(std::string_view number, uint32_t radix, bool isSigned) {
  std::string_view digits = digitsOf(number, radix);
  uint64_t size = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), size, static_cast<int>(radix))
          .ec != std::errc())
    return false;
  constexpr uint64_t signBit = uint64_t{1} << 63;
  return number.starts_with('-') ? size <= signBit : !isSigned || size < signBit;
}

} // namespace filecheck
