// The text after a directive's colon, parsed and compiled. It does not depend on its place, so all
// lines with the same text share one.
#pragma once

#include "core/regex/program.h"
#include "core/syntax/dialect.h"
#include "core/text/position.h"

#include <optional>
#include <string>
#include <vector>

namespace filecheck {

/// A name as a small number. FileCheck keeps strings and numbers apart, so each name has two.
using VariableId = uint32_t;
constexpr bool isNumeric(VariableId variable) { return (variable & 1) != 0; }
/// The variable of the other type with the same name.
constexpr VariableId namesake(VariableId variable) { return variable ^ 1; }

/// Stands for no index.
constexpr uint32_t none = UINT32_MAX;

/// One place where a pattern names a variable.
struct Mention {
  enum class Role : uint8_t {
    Definition,
    Use,           ///< Reads the value from before this directive.
    BackReference, ///< Reads the closest definition to its left in the same pattern.
  };

  VariableId variable = 0;
  Span name; ///< In `Pattern::text`, with its `$`.
  uint32_t piece = 0;
  Role role = Role::Use;
  bool global = false; ///< The name starts with `$`, so no label clears it.

  bool defines() const { return role == Role::Definition; }
};

/// How a number is written in the output: `%#.8x` is `{'x', true, 8}`.
struct NumberFormat {
  char conversion = 'u';
  bool alternate = false;
  uint32_t precision = 0;

  bool isHex() const { return conversion == 'x' || conversion == 'X'; }
  bool operator==(const NumberFormat &) const = default;
};

/// One step of a numeric expression in postfix order.
struct Term {
  enum class Kind : uint8_t { Literal, Variable, Line, Add, Subtract, Multiply, Divide, Min, Max };

  Kind kind = Kind::Literal;
  Span span;
  uint32_t mention = none; ///< For a `Variable`.
  uint32_t radix = 10;     ///< For a `Literal`.
};

/// `[[#%x, N: A + 1]]`, or `[[@LINE + 1]]` without its spaces.
struct NumericBlock {
  uint32_t piece = 0;
  NumberFormat format;
  bool formatIsExplicit = false; ///< Otherwise the expression's variables decide, if it has any.
  std::vector<Term> expression;  ///< Empty when any number will do.
};

struct Piece {
  enum class Kind : uint8_t {
    Text,
    Regex,   ///< `{{.*}}`
    Capture, ///< `[[V:.*]]`
    Use,     ///< `[[V]]`
    Number,  ///< A `NumericBlock`.
    Broken,  ///< Half typed or malformed.
  };

  Kind kind = Kind::Text;
  Span span;               ///< In `Pattern::text`, with its brackets.
  Span body;               ///< The regex of a `Regex` or a `Capture`.
  uint32_t mention = none; ///< The variable that it defines, or that a `Use` reads.
  uint32_t number = none;  ///< An index into `Pattern::numbers`.
  uint32_t slot = none;    ///< Where the program saves what a definition matched.
  /// What a `Regex`, a `Capture` or a `Number` without an expression matches, on its own.
  const regex::Program *wildcard = nullptr;
};

/// How a call's flags and a directive's head change the reading of a pattern.
struct PatternMode {
  bool literal = false;
  bool strictWhitespace = false;
  bool fullLines = false;
  bool ignoreCase = false;
  bool emptyLine = false; ///< The pattern of `-EMPTY`.
  bool skipsLine = false; ///< It is not searched in the rest of the line of the match before.
  bool takesLast = false; ///< Of several matches on one line.
  const CheckDialect *dialect = &fileCheck22;

  bool operator==(const PatternMode &) const = default;
};

struct PatternError {
  Span span;
  std::string message;
  int status = 2; ///< FileCheck's exit status.
};

struct Pattern {
  std::string text; ///< As written: blanks inside it are not collapsed.
  PatternMode mode;
  std::vector<Piece> pieces;     ///< They cover `text`, in order.
  std::vector<Mention> mentions; ///< In order, but a numeric block's uses precede its definition.
  std::vector<NumericBlock> numbers;
  std::optional<PatternError> error; ///< The first one.
  /// Hole `i` is the value of mention `i`, and hole `mentions.size() + i` that of `numbers[i]`.
  /// After an error, it covers only the pieces before that.
  regex::Program program;

  std::string_view slice(Span span) const {
    return std::string_view(text).substr(span.begin, span.size());
  }
  std::string_view nameOf(const Mention &mention) const { return slice(mention.name); }
};

} // namespace filecheck
