#include "core/script/condition.h"

#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>
#include <regex.h>

namespace filecheck {
namespace {

constexpr int maxDepth = 100;

bool isNameCharacter(char c) { return isPrefixCharacter(c) || c == '+' || c == '=' || c == '.'; }

class ConditionReader {
public:
  ConditionReader(std::string_view expression, std::span<const std::string> features)
      : rest_(expression), features_(features) {}

  std::optional<bool> read() {
    bool value = readAlternatives(0);
    return valid_ && trim(rest_).empty() ? std::optional(value) : std::nullopt;
  }

private:
  bool accept(std::string_view token) {
    rest_ = trim(rest_);
    if (!valid_ || !rest_.starts_with(token))
      return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  bool readAlternatives(int depth) {
    bool value = readConjunction(depth);
    while (accept("||"))
      value |= readConjunction(depth);
    return value;
  }

  bool readConjunction(int depth) {
    bool value = readOperand(depth);
    while (accept("&&"))
      value &= readOperand(depth);
    return value;
  }

  bool readOperand(int depth) {
    valid_ &= depth < maxDepth;
    if (accept("!"))
      return !readOperand(depth + 1);
    if (!accept("("))
      return readName();
    bool value = readAlternatives(depth + 1);
    valid_ &= accept(")");
    return value;
  }

  bool readName() {
    std::string regex;
    size_t size = 0;
    while (size < rest_.size()) {
      char c = rest_[size];
      if (isNameCharacter(c)) {
        regex += fmt::format("{}{}", c == '+' || c == '.' ? "\\" : "", c);
        ++size;
        continue;
      }
      size_t close = rest_.substr(size).starts_with("{{") ? rest_.find("}}", size + 3) : rest_.npos;
      if (close == rest_.npos)
        break;
      regex += fmt::format("({})", rest_.substr(size + 2, close - size - 2));
      size = close + 2;
    }
    std::string_view name = rest_.substr(0, size);
    rest_.remove_prefix(size);
    valid_ &= size > 0;
    if (name.find('{') != name.npos)
      return anyFeatureMatches(fmt::format("^{}$", regex));
    return name == "true" || std::ranges::find(features_, name) != features_.end();
  }

  bool anyFeatureMatches(const std::string &regex) {
    if (features_.empty())
      return false;
    regex_t compiled;
    if (::regcomp(&compiled, regex.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
      return valid_ = false;
    bool found = std::ranges::any_of(features_, [&](const std::string &feature) {
      return ::regexec(&compiled, feature.c_str(), 0, nullptr, 0) == 0;
    });
    ::regfree(&compiled);
    return found;
  }

  std::string_view rest_;
  std::span<const std::string> features_;
  bool valid_ = true;
};

} // namespace

std::optional<bool> evaluateCondition(std::string_view expression,
                                      std::span<const std::string> features) {
  return ConditionReader(expression, features).read();
}

} // namespace filecheck
