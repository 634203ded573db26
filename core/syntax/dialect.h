// The programs that are run as FileCheck, by what each does differently from FileCheck 22.
#pragma once

#include <cstdint>
#include <string_view>

namespace filecheck {

/// There is one object for each dialect, so equal dialects have equal addresses.
struct CheckDialect {
  /// Which `[[` start a block.
  enum class Blocks : uint8_t {
    All,
    Named,    ///< Those before a name or a `#`.
    LineOnly, ///< Those of `[[# @LINE]]`.
  };
  /// The directives that exist. Any other is plain text.
  enum class Suffixes : uint8_t {
    All,
    Early,   ///< No `-EMPTY`, `-COUNT-n` or `{LITERAL}`.
    Minimal, ///< Only `-NEXT`, `-NOT` and `-EMPTY`.
  };

  std::string_view name;  ///< As a setting spells it.
  std::string_view title; ///< For messages.

  bool splitsCheckPrefix = false; ///< `--check-prefix=A,B` names two.
  bool allowsUnusedPrefixes = false;
  bool hasComments = true;  ///< `COM:` and `RUN:` hide the rest of their line.
  bool hasEarlyLit = false; ///< The lit of its time knows no `DEFINE:`.

  Suffixes suffixes = Suffixes::All;
  bool rejectsUnderscore = true; ///< `CHECK_NEXT:` is an error, and not plain text.
  bool rejectsJoinedNot = true;  ///< The same for `CHECK-NEXT-NOT:`.
  Blocks blocks = Blocks::All;
  bool groupsEveryRegex = false; ///< Each `{{}}` takes the number of a group.
  uint32_t maxBackReference = 9;
  bool has64BitNumbers = false;
  /// `--enable-var-scope` drops numbers at the first label, and at no later one.
  bool dropsNumbersOnce = false;
  bool overlapsDags = false;

  /// Regexes are Python's. A pattern may be empty, a label may define a variable, and a NEXT may
  /// come first. A NEXT is not searched in the rest of the line before.
  bool isPython = false;
  bool takesWholeLines = false; ///< No two directives match on one line.
};

/// The one that `match` follows, and to which the others are compared.
extern const CheckDialect fileCheck22;

/// What may name one, for a message.
constexpr std::string_view dialectNames() {
  return "LLVM's versions, such as `14`, and `python` and `python-0`";
}

/// Null for an unknown name. Any LLVM version is known by its major number.
const CheckDialect *dialectNamed(std::string_view name);

/// The dialect of a program that prints `text` for `--version`, or null.
const CheckDialect *dialectOfVersion(std::string_view text);

/// What to assume of a program by its name alone. Without a version, that is whichever of its
/// family accepts most, since a false error costs more than a late one.
const CheckDialect &dialectOfProgram(std::string_view path);

} // namespace filecheck
