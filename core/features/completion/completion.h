// What can be typed at a position in a directive, at the start of a comment or on a RUN line.
#pragma once

#include "core/model/analysis.h"

namespace filecheck {

struct Script;
struct Substitution;

struct Completion {
  enum class Kind { Directive, Prefix, Variable, OutputLine, Flag, Substitution };

  Kind kind = Kind::Directive;
  std::string label;
  std::string detail; ///< A value, or a few words. Plain text.
  TextEdit edit;      ///< On the line of the position.
};

/// The best first. Empty in code, in prose, and where what is typed is already whole.
std::vector<Completion> complete(const Analysis &analysis, Position position, const Script &script,
                                 std::span<const Substitution> substitutions);

} // namespace filecheck
