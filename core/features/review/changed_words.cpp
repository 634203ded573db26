// Bugs that change one word of a matched line: a number or an opcode.
#include "core/edit/line_edits.h"
#include "core/features/review/passes.h"
#include "core/ir/words.h"
#include "core/match/tokens.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::reviewing {
namespace {

/// A pass works out constants and picks opcodes. A front end seldom misses them by so little.
bool isOfFrontEnd(const Subject &subject) { return subject.isWrittenIn(Language::Other); }

bool takesRegex(const Directive &directive) { return !directive.pattern->mode.literal; }

TextEdit insertAt(Position place, std::string_view text) {
  return {{place, place}, std::string(text)};
}

/// The first word of an instruction after its result, or nothing.
std::optional<ir::Word> opcodeOf(std::string_view line) {
  std::vector<ir::Word> words = ir::wordsOf(line);
  size_t index = !words.empty() && words.front().sigil() == '%';
  if (index == words.size() || !isBlank(line.front()) || !isLower(words[index].text.front()) ||
      (index == 0 && words.front().span.begin != leading(line, isBlank).size()))
    return std::nullopt;
  return words[index];
}

} // namespace

void tryNumbers(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  // A number has to be what the test is about: one of its few claims, or the only one of a function
  // where most are like that.
  constexpr size_t fewClaims = 2;
  size_t claims = call.directives.size() - call.groups.size();
  size_t lone = std::ranges::count_if(
      call.groups, [](const FunctionChecks &group) { return group.directives.size() == 2; });
  if ((claims > fewClaims && 4 * lone < 3 * claims) || isOfFrontEnd(subject))
    return;
  std::string_view output = call.output.bytes();
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    const Directive &directive = call.directives[index];
    const Search *search = call.placeOf(index);
    std::string_view digits = trailing(directive.pattern->text, isDigit);
    // No number is printed with a 0 in front, and a long one has no room to grow.
    if (!search || digits.empty() || digits.front() == '0' || digits.size() > 2 ||
        directive.pattern->mode.fullLines || directive.kind == Directive::Kind::Label ||
        !isTokenEdge(output, search->match.end))
      continue;
    Span number{search->match.end - static_cast<uint32_t>(digits.size()), search->match.end};
    uint32_t line = call.trace.lineOf(number.begin);
    std::string_view before = call.trace.slice({call.output.lineStart(line), number.begin});
    std::string_view after = call.output.line(line).substr(before.size() + digits.size());
    bool isResult = trim(before).starts_with("ret i") && endsWithAny(before, {" ", " -"});
    // An instruction's encoding leaves its immediates little room to grow.
    const ir::Function *function = call.functions.at(line);
    bool isIr =
        function && (function->language == Language::Llvm || function->language == Language::Mlir);
    bool isConstant = isIr && endsWithAny(before, {" ", " -"}) && !before.ends_with("align ") &&
                      (after.empty() || contains(" ,", after.substr(0, 1)));
    // Only a number that the tool has worked out can come out wrong. A 1 is mostly a truth value.
    if ((!isResult && !(isConstant && call.isOnlyCheck(index))) || digits == "1" ||
        subject.timesInCode(digits) > 0)
      continue;
    Diagnostic &diagnostic = suspectChange(subject, call, code::number, directive.patternRange(),
                                           number, fmt::format("{}0", digits), suspicions)
                                 .diagnostic;
    Position end = directive.patternRange().end;
    if (takesRegex(directive) && after.empty())
      diagnostic.fixes.push_back({"End the line there", {insertAt(end, "{{$}}")}});
    if (takesRegex(directive))
      diagnostic.fixes.push_back({"End the number there", {insertAt(end, "{{[[:>:]]}}")}});
  }
}

void tryOpcodes(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  if (isOfFrontEnd(subject))
    return;
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    const Directive &directive = call.directives[index];
    std::string_view pattern = directive.pattern->text;
    std::string_view word = leading(pattern, isWordCharacter);
    const Search *search = call.placeOf(index);
    if (!search || word.empty() || directive.pattern->mode.fullLines)
      continue;
    Position start = call.output.positionOf(search->match.begin);
    const ir::Function *function = call.functions.at(start.line);
    std::optional<ir::Word> opcode = opcodeOf(call.output.line(start.line));
    if (!function || function->language != Language::Llvm || !opcode || opcode->text != word ||
        opcode->span.begin != start.column)
      continue;
    std::string_view rest = trim(pattern.substr(word.size()));
    std::string_view longer = ir::longerOpcode(word);
    // A type that the check spells rules out the floating-point ones.
    if (longer.starts_with('f') && !rest.empty() && rest != "{{.*}}")
      continue;
    // Among other checks, or where the input has it, an opcode only leads the way.
    if (longer.empty() || !call.isOnlyCheck(index) || subject.timesInCode(word) > 0)
      continue;
    Span span{search->match.begin, search->match.begin + opcode->span.size()};
    Diagnostic &diagnostic = suspectChange(subject, call, code::opcode, directive.patternRange(),
                                           span, std::string(longer), suspicions)
                                 .diagnostic;
    Position begin = directive.patternRange().start;
    diagnostic.fixes.push_back({"Start at the `=`", {insertAt(begin, "= ")}});
  }
}

} // namespace filecheck::reviewing
