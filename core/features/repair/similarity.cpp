#include "core/features/repair/similarity.h"

#include "core/match/tokens.h"
#include "core/regex/searcher.h"

#include <utility>

namespace filecheck::repairing {
namespace {

constexpr uint32_t fragmentSize = 6;

constexpr uint32_t firstWordBonus = 3;
constexpr uint32_t valueWeight = 2;

} // namespace

std::optional<std::string_view> labelToCompare(const Pattern &pattern, std::string_view line) {
  auto labelOf = [](std::string_view text) {
    uint32_t end = valueEnd(text, 0);
    return text.substr(0, end > 0 && text.substr(end).starts_with(':') ? end + 1 : 0);
  };
  if (pattern.text.empty() || labelOf(pattern.text).size() != pattern.text.size() ||
      pattern.mode.ignoreCase || line.find(pattern.text) != npos)
    return std::nullopt;
  return labelOf(line.substr(line.starts_with(' ')));
}

Similarity::Similarity(const Pattern &pattern) : pattern_(pattern) {
  uint32_t bonus = firstWordBonus;
  for (const Piece &piece : pattern.pieces) {
    std::string_view text = piece.kind == Piece::Kind::Text ? pattern.slice(piece.span) : "";
    for (uint32_t begin = 0, end = 0; begin < text.size(); begin = end) {
      end = tokenEnd(text, begin);
      bool isWord = isWordByte(text[begin]);
      bool isDialect = text.substr(end).starts_with('.'); // The `arith` of `arith.addi`.
      for (uint32_t at = begin, size = 0; at < end && !isBlank(text[at]); at += size) {
        size = end - at < 2 * fragmentSize ? end - at : fragmentSize;
        // At the end of its piece, a word may go on in the output.
        fragments_.push_back(
            {text.substr(at, size), size + (isWord && !isDialect ? std::exchange(bonus, 0) : 0),
             isWord && at == begin && begin > 0, isWord && at + size == end && end < text.size()});
        first_ = bonus == 0 && first_.text.empty() ? fragments_.back() : first_;
      }
    }
  }
  std::ranges::stable_sort(fragments_, {}, &Fragment::text);
  auto repeats = std::ranges::unique(fragments_, {}, &Fragment::text);
  fragments_.erase(repeats.begin(), repeats.end());
  std::ranges::stable_sort(fragments_, std::greater(), &Fragment::weight);
  for (const Fragment &fragment : fragments_)
    weight_ += fragment.weight;
}

bool Similarity::isIn(const Fragment &fragment, std::string_view line) const {
  for (size_t at = 0; at < line.size(); ++at) {
    at = pattern_.mode.ignoreCase ? regex::findText(line, fragment.text, at, true)
                                  : line.find(fragment.text, at);
    if (at == std::string_view::npos)
      break;
    if ((!fragment.startsWord || isTokenEdge(line, at)) &&
        (!fragment.endsWord || isTokenEdge(line, at + fragment.text.size())))
      return true;
  }
  return false;
}

double Similarity::ofText(std::string_view line, double least) const {
  line = labelToCompare(pattern_, line).value_or(line);
  uint32_t missing = 0;
  for (const Fragment &fragment : fragments_) {
    missing += isIn(fragment, line) ? 0 : fragment.weight;
    if (missing > (1 - least) * weight_)
      return 0;
  }
  return missing == 0 ? 1 : 1 - static_cast<double>(missing) / weight_;
}

double Similarity::withValues(double ofText, std::string_view line,
                              std::span<const std::string_view> values) const {
  double found = ofText * weight_;
  uint32_t total = weight_;
  for (std::string_view value : values) {
    if (value.empty())
      continue;
    total += valueWeight;
    found += isIn({value, 0, isWordByte(value.front()), isWordByte(value.back())}, line)
                 ? valueWeight
                 : 0;
  }
  // A pattern of wildcards alone is like no line that it does not match.
  return total == 0 ? 0 : found / total;
}

} // namespace filecheck::repairing
