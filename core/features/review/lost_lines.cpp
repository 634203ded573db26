// The bug that loses or alters a line of output, and gets through because another line answers the
// check.
#include "core/edit/line_edits.h"
#include "core/edit/pattern_text.h"
#include "core/features/review/passes.h"
#include "core/match/tokens.h"
#include "core/model/wording.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <utility>

namespace filecheck::reviewing {
namespace {

using Kind = Directive::Kind;

/// The line that would stand in is looked for this far on.
constexpr uint32_t standInReach = 64 * 1024;

/// Such a check only ends a range or leads to the next. A compiler that lost its line would write
/// code that no tool accepts.
bool isSignpost(const Pattern &pattern, std::string_view line) {
  line = trim(line.substr(0, line.find(" ; preds")));
  return std::ranges::none_of(pattern.text, isLetter) || line.ends_with(':') ||
         isBareReturn(pattern.text) || isBareReturn(line) ||
         isOneOf(pattern.text, {"br", "br label", "unreachable"}) ||
         startsWithAny(line, {"br ", "ret void"}) ||
         (line.starts_with("ret ") && contains(line, "%")) || contains(line, " = alloca ");
}

bool isCall(std::string_view line) { return containsAny(line, {" call ", " invoke "}); }

class LostLine {
public:
  LostLine(const Subject &subject, const ReviewedCall &call, uint32_t index, Span standIn)
      : subject_(subject), call_(call), index_(index), directive_(call.directives[index]),
        line_(call.lineOf(index)), standIn_(standIn), otherLine_(call.trace.lineOf(standIn.begin)),
        function_(call.functions.at(line_)), otherFunction_(call.functions.at(otherLine_)) {}

  void report(Suspicions &suspicions) const {
    if (!function_)
      return;
    if (call_.output.line(otherLine_).starts_with("declare "))
      reportDeclaration(suspicions);
    else if (otherFunction_ == function_)
      reportNeighbour(suspicions);
    else if (otherFunction_ && otherLine_ >= otherFunction_->body)
      reportOtherFunction(suspicions);
  }

private:
  void reportDeclaration(Suspicions &suspicions) const {
    std::vector<ir::Word> words = ir::wordsOf(call_.output.line(otherLine_));
    auto callee = std::ranges::find(words, '@', &ir::Word::sigil);
    if (callee == words.end() || !isCall(call_.output.line(line_)) || !staysDeclared(callee->text))
      return;
    Suspicion &suspicion = add(suspicions, "the callee's declaration");
    suspicion.remedy = "call";
    requireCall(suspicion.diagnostic);
  }

  /// A tool that does not write a call does not add its callee's declaration either. And among
  /// other checks, one of a call that the input has only marks a place.
  bool staysDeclared(std::string_view callee) const {
    if (subject_.isWrittenIn(Language::Llvm))
      return (subject_.timesInCode(callee) > 0 && isOnlyClaim()) ||
             call_.usesOf(callee) > size_t{contains(call_.output.line(line_), callee)};
    // A front end declares it after its first caller, so only an earlier call keeps it here.
    Span before{call_.output.lineStart(function_->body), call_.output.lineStart(line_)};
    before.begin = std::max(before.begin, before.end - std::min(before.end, standInReach));
    return contains(call_.trace.slice(before), fmt::format("{}(", callee));
  }

  void reportNeighbour(Suspicions &suspicions) const {
    std::string_view line = call_.output.line(line_);
    std::string_view pattern = directive_.pattern->text;
    // Several instructions in a row, and a store of no particular value, only sketch the code.
    if (function_->language == Language::Assembly || pattern == "store")
      return;
    // A name comes and goes with its own value, and in MLIR with its operation.
    std::optional<ir::Word> name = ir::wordAt(call_.output.line(otherLine_),
                                              standIn_.begin - call_.output.lineStart(otherLine_));
    bool isName = function_->language == Language::Llvm && name && name->sigil() == '%' &&
                  !isCall(line) && contains(line, fmt::format("= {} ", pattern)) &&
                  !containsWord(line, name->text, isWordByte);
    bool isStore = trim(line).starts_with("store ");
    // Any other line has a result, and its loss would show in the lines that use that.
    bool hasEffect = isCall(line) || isStore;
    std::optional<Span> number =
        isStore && call_.isOnlyCheck(index_) ? checkedConstant() : std::nullopt;
    // Among loose checks, one of several like lines only says that there is such a line.
    if (!number && !isName && !(hasEffect && isInChain()))
      return;
    Suspicion &suspicion = add(
        suspicions, fmt::format("{}line {}", isName ? "a name on " : "", otherLine_ + 1), number);
    suspicion.remedy = isName ? "opcode" : "neighbour";
    Position start = directive_.patternRange().start;
    if (isName)
      suspicion.diagnostic.fixes.push_back({"Start at the `=`", {{{start, start}, "= "}}});
  }

  void reportOtherFunction(Suspicions &suspicions) const {
    // What the tool has outlined, cloned or made up has the same code for the same reason.
    bool isMadeUp = !subject_.sources.empty() && !call_.groupOf(otherFunction_);
    bool isDerived = call_.sourceOf(otherFunction_) == none &&
                     (isMadeUp || contains(function_->name, otherFunction_->name) ||
                      contains(otherFunction_->name, function_->name));
    // Of several checks, one that the next function answers too is mostly about their common frame.
    if (isDerived || !isOnlyClaim())
      return;
    Suspicion &suspicion =
        add(suspicions, fmt::format("a line of {}", quote(ir::symbolOf(*otherFunction_))));
    suspicion.remedy = "label";
    endFunction(suspicion);
  }

  /// The last number of the match that the pattern spells as an operand.
  std::optional<Span> checkedConstant() const {
    Span match = call_.placeOf(index_)->match;
    std::optional<Span> found;
    std::string_view previous;
    for (const ir::Word &word : ir::wordsOf(call_.trace.slice(match)))
      if (std::exchange(previous, word.text) != "align" &&
          !startsWithAny(call_.trace.slice(match).substr(word.span.end), {" x ", "x"}) &&
          decimal<uint16_t>(word.text) &&
          containsWord(directive_.pattern->text, word.text, isWordByte))
        found = Span{match.begin + word.span.begin, match.begin + word.span.end};
    return found;
  }

  /// The checks after the one that opens its function, or else those that are written in it.
  DirectiveSpan checksOfFunction() const {
    if (const FunctionChecks *group = call_.groupOf(index_))
      return {group->directives.begin + 1, group->directives.end};
    uint32_t source = subject_.sourceAt(directive_.line);
    if (source == none || call_.compiled[source] != function_)
      return {};
    const CheckFile &checks = *call_.trace.checks;
    return {checks.firstFrom(subject_.sources[source].line),
            checks.firstFrom(subject_.sources[source].end)};
  }

  bool isOnlyClaim() const {
    DirectiveSpan checks = checksOfFunction();
    for (uint32_t other = checks.begin; other < checks.end; ++other)
      if (other != index_ &&
          (!call_.placeOf(other) ||
           !isSignpost(*call_.directives[other].pattern, call_.output.line(call_.lineOf(other)))))
        return false;
    return !checks.empty();
  }

  Suspicion &add(Suspicions &suspicions, std::string_view standIn,
                 std::optional<Span> number = {}) const {
    OutputChange change =
        number ? call_.replacing(*number,
                                 fmt::to_string(*decimal<int>(call_.trace.slice(*number)) + 1))
               : call_.deleting(line_);
    Suspicion &suspicion = suspect(suspicions, code::lostLine, directive_.patternRange(),
                                   fmt::format("{}: the check then matches {}",
                                               stillPasses(subject_.analysis, change), standIn));
    suspicion.survivor = std::move(change);
    suspicion.diagnostic.outputNotes = {call_.note(call_.placeOf(index_)->match, "it matches here"),
                                        call_.note(standIn_, "and else here")};
    if (isInChain())
      suspicion.diagnostic.fixes.push_back(
          {"Require it on the next line",
           {changeSuffix(subject_.text, *call_.trace.checks, directive_, "-NEXT")}});
    return suspicion;
  }

  /// Next to a NEXT, its author has shown that the order of these lines is meant to hold.
  bool isInChain() const {
    if (index_ == 0 || !call_.directives[index_ - 1].isOrdered() ||
        call_.trace.lineOf(call_.placeOf(index_ - 1)->match.end) + 1 != line_)
      return false;
    bool chainGoesOn =
        index_ + 1 < call_.directives.size() && call_.directives[index_ + 1].kind == Kind::Next;
    return chainGoesOn || call_.directives[index_ - 1].kind == Kind::Next;
  }

  void requireCall(Diagnostic &diagnostic) const {
    std::string_view before =
        call_.trace.slice({call_.output.lineStart(line_), call_.placeOf(index_)->match.begin});
    Position start = directive_.patternRange().start;
    if (isCall(before) && !directive_.pattern->mode.literal)
      diagnostic.fixes.insert(
          diagnostic.fixes.begin(),
          {"Require a call",
           {{{start, start}, contains(before, " call ") ? "call {{.*}}" : "invoke {{.*}}"}}});
  }

  /// A label for the next function ends the range of this one's checks.
  void endFunction(Suspicion &suspicion) const {
    Diagnostic &diagnostic = suspicion.diagnostic;
    uint32_t last = index_;
    while (last + 1 < call_.directives.size() &&
           (!call_.placeOf(last + 1) || call_.lineOf(last + 1) < function_->end))
      ++last;
    const ir::Function &next = function_[1];
    const FunctionChecks *group = call_.groupOf(&next);
    std::string title = "End the function's checks with a label";
    if (group) {
      suspicion.scope = {directive_.line, call_.directives[group->directives.begin].line + 1};
      diagnostic.fixes.push_back(
          {title,
           {changeSuffix(subject_.text, *call_.trace.checks,
                         call_.directives[group->directives.begin], "-LABEL")}});
    } else if (next.language != Language::Other) {
      std::string_view header = call_.output.line(next.line).substr(0, next.labelEnd);
      PatternText label(subject_.document);
      if (next.language == Language::Llvm)
        label.text("define ").block("{{.*}}");
      bool hasSymbol = next.language == Language::Llvm || next.language == Language::Mlir;
      label.text(header.substr(hasSymbol ? header.find('@') : 0));
      diagnostic.fixes.push_back(
          {title, {addDirective(subject_, call_, last, "-LABEL", label.finish())}});
    }
  }

  const Subject &subject_;
  const ReviewedCall &call_;
  uint32_t index_;
  const Directive &directive_;
  uint32_t line_;
  Span standIn_;
  uint32_t otherLine_;
  const ir::Function *function_;
  const ir::Function *otherFunction_;
};

} // namespace

void tryLostLines(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    const Directive &directive = call.directives[index];
    if (directive.kind != Kind::Plain || directive.count > 1)
      continue;
    const Search &search = *call.placeOf(index);
    uint32_t line = call.lineOf(index);
    // After a NOT, that is the claim, and this only ends its range.
    bool endsNot = index > 0 && call.directives[index - 1].kind == Kind::Not;
    if (endsNot || isSignpost(*directive.pattern, call.output.line(line)) ||
        call.functions.openedBy(line, call.trace.slice(search.match)))
      continue;
    uint32_t from = call.output.lineStart(line + 1);
    uint32_t end = std::min(search.range.end, from + standInReach);
    std::optional<Span> standIn = searchAgain(call.trace, index, {from, end});
    if (standIn && call.mayMatch({index, static_cast<uint32_t>(call.directives.size())},
                                 call.output.bytes(), from))
      LostLine(subject, call, index, *standIn).report(suspicions);
  }
}

} // namespace filecheck::reviewing
