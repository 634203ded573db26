#include "core/syntax/validation.h"

#include "core/syntax/arithmetic.h"
#include "core/syntax/numbers.h"
#include "core/syntax/pattern_pool.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

using Kind = Directive::Kind;
using Source = Problem::Source;

bool hasVariables(const Pattern &pattern) {
  auto isString = [](const Mention &mention) { return !isNumeric(mention.variable); };
  auto isComputed = [](const NumericBlock &block) { return !block.expression.empty(); };
  return std::ranges::any_of(pattern.mentions, isString) ||
         std::ranges::any_of(pattern.numbers, isComputed);
}

class Validator {
public:
  explicit Validator(CheckFile &checks) : checks_(checks), flags_(checks.flags) {}

  void run() {
    readFlagPatterns();
    checks_.variableLimit = checks_.pool->variableLimit();
    checks_.formats.resize(checks_.variableLimit);
    known_.resize(checks_.variableLimit);
    // Nothing can clash until a number is named, which spares most files a look at every mention.
    hasNumbers_ = checks_.pool->hasNumericVariables();

    for (uint32_t index = 0; index < flags_.definitions.size(); ++index)
      checkPredefinition(index);
    for (uint32_t index = 0; index < flags_.implicitNots.size(); ++index)
      checkImplicitNot(index);
    usedPrefixes_.resize(flags_.prefixes.size());
    for (uint32_t index = 0; index < checks_.directives.size(); ++index)
      checkDirective(index);
    checkPrefixes();
  }

private:
  void readFlagPatterns() {
    // A `-D` is read as a block, which Python's need not take for one.
    PatternMode mode{.dialect = flags_.dialect->isPython ? &fileCheck22 : flags_.dialect};
    for (const FlagValue &flag : flags_.definitions) {
      size_t equals = flag.text.find('=');
      bool numeric = flag.text.starts_with('#') && equals != std::string::npos;
      std::string block = fmt::format("[[{}:{}]]", flag.text.substr(0, equals),
                                      numeric ? flag.text.substr(equals + 1) : "");
      checks_.predefinitions.push_back({&checks_.pool->pattern(block, mode)});
    }
    for (const FlagValue &flag : flags_.implicitNots) {
      std::string_view text = flag.text;
      if (!flags_.strictWhitespace || !flags_.matchFullLines)
        text = text.substr(0, text.find_last_not_of(" \t") + 1);
      // FileCheck does not collapse the blanks of a pattern from the command line.
      mode = {.strictWhitespace = true, .ignoreCase = flags_.ignoreCase, .dialect = flags_.dialect};
      checks_.implicitNots.push_back(&checks_.pool->pattern(text, mode));
    }
  }

  void checkPredefinition(uint32_t index) {
    const std::string &flag = flags_.definitions[index].text;
    Predefinition &definition = checks_.predefinitions[index];
    const Pattern &pattern = *definition.pattern;
    auto fail = [&](std::string_view message) {
      checks_.problems.push_back({Source::Definition,
                                  index,
                                  {0, static_cast<uint32_t>(flag.size())},
                                  fmt::format("bad `-D`: {}", message)});
    };
    size_t equals = flag.find('=');
    if (equals == std::string::npos || equals == 0)
      return fail("it needs the form `-DNAME=value`");
    if (pattern.error)
      return fail(pattern.error->message);
    const Piece &piece = pattern.pieces.front();
    bool wellFormed = piece.kind == Piece::Kind::Number
                          ? !pattern.numbers.front().expression.empty()
                          : piece.kind == Piece::Kind::Capture && piece.body.empty();
    if (pattern.pieces.size() != 1 || !wellFormed)
      return fail("it needs a variable's name and a value");
    if (std::optional<PatternError> error = checkVariables(pattern, false))
      return fail(error->message);

    VariableId variable = pattern.mentions[piece.mention].variable;
    if (piece.kind == Piece::Kind::Capture) {
      // The first value of a string wins, and the last of a number.
      if (!predefinedValue(variable).data())
        definition.value = flag.substr(equals + 1);
      return;
    }
    std::vector<std::string_view> values;
    values.reserve(pattern.mentions.size());
    for (const Mention &mention : pattern.mentions)
      values.push_back(predefinedValue(mention.variable));
    definition.value = evaluateForVariable(checks_, pattern, pattern.numbers.front(), values);
    if (!definition.value)
      fail("it divides by zero, or uses a variable that no earlier `-D` defines");
  }

  std::string_view predefinedValue(VariableId variable) const {
    std::string_view value;
    for (const Predefinition &definition : checks_.predefinitions)
      if (definition.value && definition.pattern->mentions.back().variable == variable)
        value = *definition.value;
    return value;
  }

  void checkImplicitNot(uint32_t index) {
    const Pattern &pattern = *checks_.implicitNots[index];
    std::optional<PatternError> error = checkVariables(pattern, false);
    if (pattern.text.empty())
      error = {{}, "the pattern is empty"};
    if (error)
      checks_.problems.push_back({Source::ImplicitNot, index, error->span,
                                  fmt::format("bad `--implicit-check-not`: {}", error->message),
                                  error->status});
  }

  void checkDirective(uint32_t index) {
    Directive &directive = checks_.directives[index];
    usedPrefixes_[directive.prefix] = true;
    size_t problemsBefore = checks_.problems.size();
    auto failHead = [&](std::string message) {
      if (checks_.problems.size() == problemsBefore)
        checks_.problems.push_back(
            {Source::Directive, index, {directive.column, directive.headEnd}, std::move(message)});
    };

    if (std::string_view message = describeBadHead(directive); !message.empty()) {
      failHead(std::string(message));
    } else if (std::optional<PatternError> error = checkVariables(*directive.pattern, true)) {
      Range range = directive.rangeOf(error->span);
      checks_.problems.push_back({Source::Directive,
                                  index,
                                  {range.start.column, range.end.column},
                                  std::move(error->message),
                                  error->status});
    }
    bool strict = !flags_.dialect->isPython;
    if (strict && directive.kind == Kind::Label && hasVariables(*directive.pattern))
      failHead("a label cannot define or use a variable; move that part to a `-SAME` line");
    directive.leads = !afterOrdered_;
    if (strict && directive.isTiedToLine() && directive.leads)
      failHead(
          fmt::format("this needs an earlier `{}:` or label to follow; DAG and NOT do not count",
                      checks_.prefixOf(directive)));
    afterOrdered_ |= directive.isOrdered() || (!strict && directive.kind == Kind::Dag);
    directive.malformed = checks_.problems.size() > problemsBefore;
  }

  std::string_view describeBadHead(const Directive &directive) const {
    switch (directive.kind) {
    case Kind::Underscore:
      return "a suffix follows a `-`, not a `_`";
    case Kind::BadCount:
      return "`-COUNT-` needs a positive number and then a colon";
    case Kind::BadNot:
      return "`-NOT` cannot be combined with another suffix";
    case Kind::Empty:
      return directive.pattern->text.empty() || flags_.dialect->isPython
                 ? ""
                 : "`-EMPTY` takes no pattern";
    default:
      return directive.pattern->text.empty() && !flags_.dialect->isPython ? "the pattern is empty"
                                                                          : "";
    }
  }

  // Returns the leftmost error, which may be the pattern's own.
  std::optional<PatternError> checkVariables(const Pattern &pattern, bool inFile) {
    if (!hasNumbers_)
      return pattern.error;
    std::optional<PatternError> first = pattern.error;
    auto fail = [&](Span span, std::string message) {
      if (!first || span.begin < first->span.begin)
        first = {span, std::move(message)};
    };
    firstDefinedHere_.clear();
    for (const Mention &mention : pattern.mentions) {
      if (std::string message = checkMention(pattern, mention, inFile); !message.empty())
        fail(mention.name, std::move(message));
    }
    for (const NumericBlock &block : pattern.numbers)
      if (!checks_.formatOf(pattern, block))
        fail(pattern.pieces[block.piece].span,
             "these operands have different formats, so the block needs one, as in `[[#%x,...]]`");
    return first;
  }

  std::string checkMention(const Pattern &pattern, const Mention &mention, bool inFile) {
    VariableId variable = mention.variable;
    std::string_view name = pattern.nameOf(mention);
    if (!mention.defines()) {
      // Even a use makes a number known, as unsigned.
      known_[variable] = known_[variable] || isNumeric(variable);
      if (inFile && std::ranges::find(firstDefinedHere_, variable) != firstDefinedHere_.end())
        return fmt::format("the number `{}` cannot be used on the line that defines it", name);
      return {};
    }
    if (known_[namesake(variable)])
      return fmt::format("`{}` is already a {} variable", name,
                         isNumeric(variable) ? "string" : "numeric");

    const Piece &piece = pattern.pieces[mention.piece];
    bool wasKnown = known_[variable];
    known_[variable] = true;
    if (piece.kind != Piece::Kind::Number)
      return {};
    NumberFormat format =
        checks_.formatOf(pattern, pattern.numbers[piece.number]).value_or(NumberFormat());
    if (!wasKnown) {
      checks_.formats[variable] = format;
      firstDefinedHere_.push_back(variable);
    } else if (format != checks_.formats[variable]) {
      return fmt::format("`{}` has the format `{}` from an earlier line, and cannot change to `{}`",
                         name, spell(checks_.formats[variable]), spell(format));
    }
    return {};
  }

  void checkPrefixes() {
    bool excused = !checks_.directives.empty() && flags_.allowUnusedPrefixes;
    if (excused || (!flags_.implicitNots.empty() && flags_.hasDefaultPrefix()))
      return;
    for (uint32_t index = 0; index < flags_.prefixes.size(); ++index)
      if (!usedPrefixes_[index])
        checks_.problems.push_back(
            {Source::UnusedPrefix,
             index,
             {},
             fmt::format("no directive has the prefix `{}`", flags_.prefixes[index].text)});
  }

  CheckFile &checks_;
  const Flags &flags_;
  std::vector<bool> known_;
  std::vector<VariableId> firstDefinedHere_;
  std::vector<char> usedPrefixes_;
  bool afterOrdered_ = false;
  bool hasNumbers_ = false;
};

} // namespace

void validate(CheckFile &checks) { Validator(checks).run(); }

} // namespace filecheck
