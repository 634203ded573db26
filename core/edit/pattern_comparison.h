// Says how the new text of a pattern differs from the old.
#pragma once

#include "core/edit/causes.h"
#include "core/edit/pattern_words.h"

#include <unordered_map>

namespace filecheck {

/// A literal name such as `%3` or `!12`, and the one that stands in its place now.
struct NamePair {
  std::string before;
  std::string after;
  bool defines = false;
};

struct PatternChange {
  std::vector<EditCause> causes;
  /// Also those that stay. Whether the others are renamed, only all the lines together can show.
  std::vector<NamePair> names;
  /// The line of the new text whose definition gave a use another meaning, if one did.
  uint32_t rebinder = none;
};

/// Is given the directives of one call in order, and so knows which new variable stands for which
/// old one, whatever their names.
class PatternComparer {
public:
  /// `operation` is that of the output line. `line` is in the new text.
  PatternChange compare(const Pattern &before, const Pattern &after, std::string_view operation,
                        uint32_t line);
  void drop(const Pattern &pattern);
  void add(const Pattern &pattern, uint32_t line);

private:
  class Comparison;

  struct Definition {
    uint32_t pair = none; ///< Shared with the definition on the other side that means the same.
    uint32_t line = none;
  };
  using Definitions = std::unordered_map<std::string_view, Definition>;

  Definitions before_;
  Definitions after_;
  uint32_t pairs_ = 0;
};

/// "an operand of `ret` is another value".
EditCause usesAnotherValue(std::string_view operation);
/// "a call of `@unlock` is gone".
EditCause lineIsGone(const Pattern &pattern);

} // namespace filecheck
