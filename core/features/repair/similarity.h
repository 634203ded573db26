// A quick measure of how much of a pattern a line of output has, to choose among thousands of
// lines.
#pragma once

#include "core/syntax/pattern.h"

#include <span>

namespace filecheck::repairing {

class Similarity {
public:
  explicit Similarity(const Pattern &pattern);

  /// From 0 to 1, by the pattern's text alone. It may give 0 for anything below `least`.
  double ofText(std::string_view line, double least) const;
  /// Adds to the result of `ofText` what the values of the uses say. `values` is by mention.
  double withValues(double ofText, std::string_view line,
                    std::span<const std::string_view> values) const;
  /// The first word is most often the operation.
  bool hasFirstWord(std::string_view line) const {
    return first_.text.empty() || isIn(first_, line);
  }

private:
  /// A token, or a part of a long one, so that a mangled name can be mostly right.
  struct Fragment {
    std::string_view text;
    uint32_t weight = 0;
    bool startsWord = false;
    bool endsWord = false;
  };

  bool isIn(const Fragment &fragment, std::string_view line) const;

  const Pattern &pattern_;
  std::vector<Fragment> fragments_; ///< The heaviest first.
  Fragment first_;
  uint32_t weight_ = 0;
};

/// A pattern such as `exit:` is about a label, and not about an operand or a comment that names it.
/// For such a one, this is the label of a line that it does not match: empty if the line has none.
std::optional<std::string_view> labelToCompare(const Pattern &pattern, std::string_view line);

} // namespace filecheck::repairing
