#include "core/syntax/arithmetic.h"

#include "core/syntax/numbers.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace filecheck {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

// Arithmetic is quadratic in the digits, so absurd numbers count as overflow.
constexpr size_t maxDigits = 10'000;

std::optional<Integer> parseInteger(std::string_view text, uint32_t radix) {
  if (text.size() > maxDigits || !isNumber(text, radix))
    return std::nullopt;
  Integer value;
  for (char digit : digitsOf(text, radix))
    value = value * radix + digitValue(digit);
  return text.starts_with('-') ? -value : value;
}

std::string spellInteger(Integer value, const NumberFormat &format) {
  bool negative = value < 0;
  std::string_view alphabet = format.conversion == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  unsigned radix = format.isHex() ? 16 : 10;
  std::string digits;
  for (value = abs(value); value != 0 || digits.size() < std::max(format.precision, 1U);
       value /= radix)
    digits += alphabet[integer_modulus(value, radix)];
  std::ranges::reverse(digits);
  return fmt::format("{}{}{}", negative ? "-" : "", format.alternate ? "0x" : "", digits);
}

std::optional<Integer> apply(Term::Kind operation, const Integer &left, const Integer &right) {
  switch (operation) {
  case Term::Kind::Add:
    return left + right;
  case Term::Kind::Subtract:
    return left - right;
  case Term::Kind::Multiply: {
    Integer product = left * right;
    return product == 0 || msb(abs(product)) < 4 * maxDigits ? std::optional(product)
                                                             : std::nullopt;
  }
  case Term::Kind::Divide:
    return right == 0 ? std::nullopt : std::optional(left / right);
  case Term::Kind::Min:
    return std::min(left, right);
  default:
    return std::max(left, right);
  }
}

std::optional<Integer> compute(const CheckFile &checks, const Pattern &pattern,
                               const NumericBlock &block, std::span<const std::string_view> values,
                               std::optional<uint32_t> line) {
  std::vector<Integer> stack;
  for (const Term &term : block.expression) {
    std::optional<Integer> value;
    if (term.kind == Term::Kind::Literal) {
      value = parseInteger(pattern.slice(term.span), term.radix);
    } else if (term.kind == Term::Kind::Variable) {
      bool hex = checks.formats[pattern.mentions[term.mention].variable].isHex();
      value = parseInteger(values[term.mention], hex ? 16 : 10);
    } else if (term.kind == Term::Kind::Line) {
      value = line;
    } else {
      value = apply(term.kind, stack[stack.size() - 2], stack.back());
      stack.resize(stack.size() - 2);
    }
    if (!value ||
        (checks.flags.dialect->has64BitNumbers && (*value < INT64_MIN || *value > UINT64_MAX)))
      return std::nullopt;
    stack.push_back(std::move(*value));
  }
  return stack.back();
}

} // namespace

std::optional<std::string> evaluate(const CheckFile &checks, const Pattern &pattern,
                                    const NumericBlock &block,
                                    std::span<const std::string_view> values,
                                    std::optional<uint32_t> line) {
  std::optional<Integer> value = compute(checks, pattern, block, values, line);
  NumberFormat format = checks.formatOf(pattern, block).value_or(NumberFormat());
  if (!value || (*value < 0 && format.conversion != 'd'))
    return std::nullopt;
  if (checks.flags.dialect->has64BitNumbers && format.conversion == 'd' && *value > INT64_MAX)
    return std::nullopt;
  return spellInteger(*value, format);
}

std::optional<std::string> evaluateForVariable(const CheckFile &checks, const Pattern &pattern,
                                               const NumericBlock &block,
                                               std::span<const std::string_view> values) {
  std::optional<Integer> value = compute(checks, pattern, block, values, std::nullopt);
  if (!value)
    return std::nullopt;
  return spellInteger(*value, checks.formatOf(pattern, block).value_or(NumberFormat()));
}

} // namespace filecheck
