// A variable that is captured again, with the value that it has, looks like a use and is none. The
// bug that gets through puts another value in its place.
#include "core/features/review/passes.h"
#include "core/ir/values.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <map>
#include <utility>

namespace filecheck::reviewing {
namespace {

/// The latest value before `used` was read, of its kind, that is not `used` itself.
const ir::Value *otherLiveValue(const ir::Values &values, const ir::Value &used, uint32_t line) {
  const ir::Value *other = nullptr;
  for (const ir::Value &value : values.all()) {
    if (!value.definition || value.definition->start.line >= line)
      break;
    bool isAlike = value.operation == used.operation;
    if (value.name != used.name &&
        (value.kind == ir::Value::Kind::Block) == (used.kind == ir::Value::Kind::Block) &&
        (isAlike || !other || other->operation != used.operation))
      other = &value;
  }
  return other;
}

/// The closest word above that differs only in its number: `r4` for `r2`, or `%12` for `%9`.
std::string_view otherNumbered(const Text &output, uint32_t line, std::string_view word) {
  constexpr uint32_t reach = 32;
  auto stemOf = [](std::string_view text) {
    return text.substr(0, text.size() - trailing(text, isDigit).size());
  };
  std::string_view stem = stemOf(word);
  for (uint32_t above = line;
       above-- > line - std::min(line, reach) && !stem.empty() && stem != word;)
    for (const ir::Word &other : ir::wordsOf(output.line(above)))
      if (other.text != word && other.text != stem && stemOf(other.text) == stem)
        return other.text;
  return "";
}

/// What a line has before an offset in it, without blanks.
std::string_view leadOf(const Text &output, uint32_t offset) {
  Position place = output.positionOf(offset);
  std::string_view line = output.line(place.line);
  return trim(line.substr(0, ir::wordAt(line, place.column).value_or(ir::Word()).span.begin));
}

/// A result starts its line. In most assembly it follows the mnemonic, unless that is of a store, a
/// comparison or a branch.
bool isResult(const Text &output, uint32_t offset) {
  std::string_view lead = leadOf(output, offset);
  return lead.empty() || (!contains(lead, " ") && isLower(lead.front()) &&
                          !startsWithAny(lead, {"st", "vst", "sw", "sd", "cmp", "cb", "tb", "b"}));
}

class OperandFinder {
public:
  explicit OperandFinder(const ReviewedCall &call) : call_(call) {}

  /// What could stand in place of a word that its line reads. Empty if the line defines it.
  /// Only for an SSA value can that be told, so any other word needs the sign `isMeantAsUse`.
  std::string_view otherThan(const ir::Word &word, uint32_t line, bool isMeantAsUse) {
    const ir::Function *function = call_.functions.at(line);
    std::string_view text = call_.output.line(line);
    std::string_view before = trim(text.substr(0, word.span.begin));
    if (before.empty())
      return "";
    if (function && function->language != Language::Assembly) {
      if (!values_ || values_->function().line != function->line)
        values_.emplace(call_.output, *function);
      if (const ir::Value *value = values_->find(line, word)) {
        const ir::Value *other = value->definition && value->definition->start.line != line
                                     ? otherLiveValue(*values_, *value, line)
                                     : nullptr;
        return other ? std::string_view(other->name) : "";
      }
    }
    // MLIR has regions outside functions too, and each defines the same names for its arguments.
    bool isArgument = ir::isSingleMlirArgument(text, word);
    return isMeantAsUse && !isArgument ? otherNumbered(call_.output, line, word.text) : "";
  }

private:
  const ReviewedCall &call_;
  std::optional<ir::Values> values_;
};

} // namespace

void tryOperands(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  struct Capture {
    Span value;
    bool isUsed = false;
  };
  std::map<VariableId, Capture> captured;
  std::map<VariableId, uint32_t> lastUse;
  for (uint32_t index = 0; index < call.directives.size(); ++index)
    for (const Mention &mention : call.directives[index].pattern->mentions)
      if (!mention.defines())
        lastUse[mention.variable] = index;
  OperandFinder operands(call);
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    const Directive &directive = call.directives[index];
    const Pattern &pattern = *directive.pattern;
    const Search *search = call.placeOf(index);
    for (size_t at = 0; at < pattern.mentions.size(); ++at) {
      const Mention &mention = pattern.mentions[at];
      captured[mention.variable].isUsed |= !mention.defines();
      std::optional<Span> span =
          search ? call.trace.spanOf(call.trace.valuesOf(*search)[at]) : std::nullopt;
      if (!mention.defines() || !span)
        continue;
      Capture first = std::exchange(captured[mention.variable], {*span});
      Position place = call.output.positionOf(span->begin);
      uint32_t firstLine = call.trace.lineOf(first.value.begin);
      if (first.value.empty() || call.trace.slice(first.value) != call.trace.slice(*span) ||
          firstLine == place.line || call.functions.at(firstLine) != call.functions.at(place.line))
        continue;
      std::optional<ir::Word> word = ir::wordAt(call.output.line(place.line), place.column);
      if (!word || word->span.end != place.column + span->size())
        continue;
      // A name that is only ever captured, and never at a result, is its author's wildcard.
      bool isMeantAsUse =
          !first.isUsed && !isResult(call.output, span->begin) &&
          (lastUse[mention.variable] > index || isResult(call.output, first.value.begin));
      std::string_view other = operands.otherThan(*word, place.line, isMeantAsUse);
      if (other.empty())
        continue;
      const Piece &piece = pattern.pieces[mention.piece];
      Range range = directive.rangeOf(piece.span);
      Diagnostic &diagnostic =
          suspectChange(subject, call, code::operand, range,
                        {span->end - word->span.size(), span->end}, std::string(other), suspicions)
              .diagnostic;
      diagnostic.message = fmt::format("this captures {} again, so it {}",
                                       quote(pattern.nameOf(mention)), diagnostic.message);
      diagnostic.fixes.push_back(
          {"Use the value that was captured",
           {{range, fmt::format("[[{}{}]]", piece.kind == Piece::Kind::Number ? "#" : "",
                                pattern.nameOf(mention))}}});
    }
  }
}

} // namespace filecheck::reviewing
