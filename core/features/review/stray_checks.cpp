// Checks that pass on the wrong text, where it takes the test's own code to tell.
#include "core/edit/pattern_text.h"
#include "core/features/review/passes.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::reviewing {
namespace {

void findCheckInOtherFunction(const Subject &subject, const ReviewedCall &call, uint32_t index,
                              Suspicions &suspicions) {
  const Directive &directive = call.directives[index];
  uint32_t source = subject.sourceAt(directive.line);
  const ir::Function *own = source == none ? nullptr : call.compiled[source];
  const ir::Function *other = call.functions.at(call.lineOf(index));
  if (!own || !other || other == own || call.lineOf(index) < other->body)
    return;
  // An assembler's labels are no functions, and a message is in none.
  if (subject.sources[source].language == Language::Assembly ||
      leading(call.output.line(call.lineOf(index)), isBlank).empty())
    return;
  // Checks that open the other function from here are about it: a lambda, say, or a callee.
  if (const FunctionChecks *group = call.groupOf(index);
      group && call.directives[group->directives.begin].line >= subject.sources[source].line)
    return;
  // So are those in its caller, which has perhaps inlined them, or at a call of it.
  auto mentions = [&](uint32_t user, uint32_t used) {
    const SourceFunction &code = subject.sources[user];
    return containsWord(subject.text.slice({{code.line, 0}, {code.end, 0}}),
                        subject.sources[used].names.front(), isWordCharacter);
  };
  uint32_t otherSource = call.sourceOf(other);
  if (otherSource == none || mentions(otherSource, source) || mentions(source, otherSource))
    return;
  // The check before it has led there.
  if (index > 0 && call.placeOf(index - 1) && other->contains(call.lineOf(index - 1)) &&
      subject.sourceAt(call.directives[index - 1].line) == source)
    return;
  Suspicion &suspicion =
      suspect(suspicions, code::otherFunction, directive.patternRange(),
              fmt::format("this check is written in {}, but it matches in {}",
                          quote(ir::symbolOf(*own)), quote(ir::symbolOf(*other))));
  suspicion.diagnostic.outputNotes = {call.note(call.placeOf(index)->match, "it matches here")};
  suspicion.remedy = "label";
}

/// A bare name among the checks of a function is meant for a call. One who checks a declaration
/// spells more of it.
void findCheckOfHeader(const Subject &subject, const ReviewedCall &call, uint32_t index,
                       Suspicions &suspicions) {
  const Directive &directive = call.directives[index];
  std::string_view line = call.output.line(call.lineOf(index));
  if (!startsWithAny(line, {"declare ", "define "}) || call.functions.all().empty())
    return;
  std::vector<ir::Word> words = ir::wordsOf(line);
  auto symbol = std::ranges::find(words, '@', &ir::Word::sigil);
  Span match = call.placeOf(index)->match;
  uint32_t start = call.output.lineStart(call.lineOf(index));
  if (symbol == words.end() || match.begin < start + symbol->span.begin ||
      match.end > start + symbol->span.end + 2)
    return;
  bool isDefinition = line.starts_with("define ");
  // A use elsewhere does not help a check that goes on from one of a function's lines. But `@f(`
  // may only ask that there is such a function, and a mangled name without its `@` how it is
  // spelled.
  bool isUsed = call.usesOf(symbol->text) > 0;
  if (isUsed && (isDefinition || directive.pattern->text.ends_with('(') ||
                 startsWithAny(directive.pattern->text, {"_Z", "ZN"}) || index == 0 ||
                 !call.placeOf(index - 1) || !call.functions.at(call.lineOf(index - 1))))
    return;
  // What the input only declares was never to be called.
  if (!isUsed && subject.timesInCode(symbol->text) == 1)
    return;
  // Only what a front end emits because it is used is sure to have lost a use.
  if (isDefinition && (!startsWithAny(line, {"define linkonce", "define internal"}) ||
                       !call.groupOf(index) || call.groupOf(index)->directives.size() > 1 ||
                       (line.starts_with("define internal") &&
                        call.sourceOf(call.functions.at(call.lineOf(index))) != none)))
    return;
  suspect(suspicions, code::declaration, directive.patternRange(),
          fmt::format("this matches only the {} of {}, {}", isDefinition ? "header" : "declaration",
                      quote(symbol->text), isUsed ? "not a call" : "which nothing uses"))
      .diagnostic.outputNotes = {call.note(match, "here")};
}

/// A pass gives the old value's name to the new one, so `%sext` may long be something else.
void findCheckOfName(const ReviewedCall &call, uint32_t index, Suspicions &suspicions) {
  const Directive &directive = call.directives[index];
  std::string_view opcode = directive.pattern->text;
  Span match = call.placeOf(index)->match;
  const ir::Function *function = call.functions.at(call.lineOf(index));
  if (!function || function->language != Language::Llvm || call.lineOf(index) < function->body ||
      call.output.bytes()[match.begin - 1] != '%' ||
      !isOneOf(opcode, {"add", "sub", "mul", "shl", "and", "or", "xor", "sext", "zext", "trunc",
                        "select", "load", "call", "phi", "icmp", "fcmp"}) ||
      std::ranges::count(ir::wordsOf(call.output.line(call.lineOf(index))), opcode,
                         &ir::Word::text) > 0)
    return;
  Diagnostic &diagnostic =
      suspect(suspicions, code::opcode, directive.patternRange(),
              fmt::format("this matches the name of a value on output line {}, not an instruction",
                          call.lineOf(index) + 1))
          .diagnostic;
  diagnostic.outputNotes = {call.note(match, "here")};
  Position start = directive.patternRange().start;
  diagnostic.fixes.push_back({"Start at the `=`", {{{start, start}, "= "}}});
}

/// A function may be named after its instruction, and assembly repeats that name in a comment.
void findCheckOfOwnName(const ReviewedCall &call, uint32_t index, Suspicions &suspicions) {
  const Directive &directive = call.directives[index];
  const FunctionChecks *group = call.groupOf(index);
  if (!group || index == group->directives.begin || call.lineOf(index) != group->function->line ||
      group->function->language != Language::Assembly ||
      call.lineOf(group->directives.begin) != group->function->line ||
      group->function->plainName() != directive.pattern->text)
    return;
  Suspicion &suspicion =
      suspect(suspicions, code::opcode, directive.patternRange(),
              fmt::format("this matches the function's name in a comment on output line {}, not an "
                          "instruction",
                          call.lineOf(index) + 1));
  suspicion.diagnostic.outputNotes = {call.note(call.placeOf(index)->match, "here")};
  suspicion.remedy = "name";
}

/// A label just above a function of the test, with a part of that one's name, is meant for it.
void findLabelElsewhere(const Subject &subject, const ReviewedCall &call, uint32_t index,
                        Suspicions &suspicions) {
  const Directive &label = call.directives[index];
  uint32_t source = subject.sourceAt(label.line + 1);
  if (source == none || subject.sources[source].line != label.line + 1 ||
      subject.sources[source].language == Language::Other ||
      subject.sources[source].language == Language::Mir)
    return;
  std::string_view name = subject.sources[source].names.front();
  uint32_t line = call.lineOf(index);
  if (!contains(name, label.pattern->text) || call.functions.all().empty() ||
      call.functions.all().front().language != subject.sources[source].language ||
      containsWord(call.output.line(line), name, isWordCharacter) ||
      (call.compiled[source] && call.compiled[source]->contains(line)))
    return;
  Diagnostic &diagnostic =
      suspect(suspicions, code::otherFunction, label.patternRange(),
              fmt::format("this label is written for `@{}`, but it matches output line {}, which "
                          "is not in that function",
                          name, line + 1))
          .diagnostic;
  diagnostic.outputNotes = {call.note(call.placeOf(index)->match, "it matches here")};
  diagnostic.fixes.push_back(
      {"Name the whole function",
       {{label.patternRange(), escapePattern(subject.document, fmt::format("@{}(", name))}}});
}

} // namespace

void findStrayChecks(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    if (call.directives[index].kind == Directive::Kind::Label)
      findLabelElsewhere(subject, call, index, suspicions);
    if (call.directives[index].kind != Directive::Kind::Plain)
      continue;
    findCheckInOtherFunction(subject, call, index, suspicions);
    findCheckOfHeader(subject, call, index, suspicions);
    findCheckOfName(call, index, suspicions);
    findCheckOfOwnName(call, index, suspicions);
  }
}

} // namespace filecheck::reviewing
