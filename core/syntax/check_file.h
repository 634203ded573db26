// Everything that one call reads before it looks at its input.
#pragma once

#include "core/syntax/check_lines.h"
#include "core/syntax/directive.h"
#include "core/syntax/flags.h"
#include "core/text/text.h"

#include <memory>

namespace filecheck {

class PatternPool;

/// Something that makes FileCheck give up before matching.
struct Problem {
  enum class Source : uint8_t {
    Directive,    ///< `index` is into `directives`, and `span` in columns of its line.
    Definition,   ///< `index` is into `Flags::definitions`, and `span` in that value.
    ImplicitNot,  ///< The same for `Flags::implicitNots`. FileCheck complains, but goes on.
    UnusedPrefix, ///< `index` is into `Flags::prefixes`.
  };

  Source source = Source::Directive;
  uint32_t index = 0;
  Span span;
  std::string message;
  int status = 2; ///< FileCheck's exit status, if this is its first problem.
};

/// A `-D` flag.
struct Predefinition {
  /// The flag read as the block `[[NAME:]]` or `[[#%x,NAME:expression]]`, so that an offset in the
  /// pattern is two more than in the flag's value.
  static constexpr uint32_t shift = 2;

  const Pattern *pattern = nullptr;
  std::optional<std::string> value; ///< Absent if it is malformed, or an earlier one overrides it.
};

/// Immutable once read.
class CheckFile {
public:
  static std::shared_ptr<const CheckFile> read(const Text &text, const Flags &flags,
                                               CheckLines lines = {},
                                               std::shared_ptr<PatternPool> pool = nullptr);

  /// The same check file after `change` gave `text`. It is `previous` itself if nothing differs.
  static std::shared_ptr<const CheckFile> reread(const std::shared_ptr<const CheckFile> &previous,
                                                 const Text &text, LineChange change);

  Flags flags;
  CheckLines lines;
  std::shared_ptr<PatternPool> pool;
  std::vector<Directive> directives;         ///< In document order.
  std::vector<Predefinition> predefinitions; ///< One for each of `flags.definitions`.
  std::vector<const Pattern *> implicitNots; ///< One for each of `flags.implicitNots`.
  std::vector<Problem> problems;             ///< In the order that FileCheck meets them.
  uint32_t variableLimit = 0;                ///< Every `VariableId` here is below this.
  /// By `VariableId`. A numeric variable keeps the format of its first mention.
  std::vector<NumberFormat> formats;

  /// FileCheck's exit status, if a problem stops it.
  std::optional<int> refusal() const;

  /// The format of a block's value, or nothing if its operands disagree.
  std::optional<NumberFormat> formatOf(const Pattern &pattern, const NumericBlock &block) const;

  /// Patterns are numbered through the directives, then the implicit NOTs, then the `-D` flags.
  uint32_t firstImplicitNot() const { return directives.size(); }
  uint32_t firstPredefinition() const { return directives.size() + implicitNots.size(); }
  const Pattern &pattern(uint32_t index) const {
    if (index < directives.size())
      return *directives[index].pattern;
    return *(index < firstPredefinition() ? implicitNots[index - firstImplicitNot()]
                                          : predefinitions[index - firstPredefinition()].pattern);
  }

  uint32_t lineNumber(const Directive &directive) const { return lines.numberOf(directive.line); }
  std::string_view prefixOf(const Directive &directive) const {
    return flags.prefixes[directive.prefix].text;
  }

  /// The index of the first directive on or after a line.
  uint32_t firstFrom(uint32_t line) const;
  /// The index of the directive whose head or pattern touches `position`, or `none`.
  uint32_t directiveAt(Position position) const;
};

} // namespace filecheck
