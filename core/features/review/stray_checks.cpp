// Checks that pass on the wrong text, where it takes the test's own code to tell.
#include "core/edit/line_edits.h"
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

/// A `}` after a NOT stands for the end of its function, but types and attributes have braces too.
void findEarlyBrace(const ReviewedCall &call, uint32_t index, Suspicions &suspicions) {
  const Directive &directive = call.directives[index];
  const FunctionChecks *group = call.groupOf(index);
  if (directive.pattern->text != "}" || directive.pattern->mode.literal || !group ||
      group->function->language != Language::Llvm || index + 1 != group->directives.end ||
      call.output.line(call.lineOf(index)).starts_with('}') || index == group->directives.begin ||
      call.directives[index - 1].kind != Directive::Kind::Not)
    return;
  // Later ones are mostly in cleanups, after all that the NOT is about.
  if (2 * call.lineOf(index) >= group->function->line + group->function->end)
    return;
  Diagnostic &diagnostic =
      suspect(suspicions, code::label, directive.patternRange(),
              fmt::format("this matches a brace within output line {}, not the end of {}",
                          call.lineOf(index) + 1, quote(ir::symbolOf(*group->function))))
          .diagnostic;
  diagnostic.outputNotes = {call.note(call.placeOf(index)->match, "here")};
  diagnostic.fixes.push_back({"Match it at the margin", {{directive.patternRange(), "{{^}}}"}}});
}

/// In assembly, a function's bare name is first in the directives that announce it. A label does
/// its job there too, but a plain check does not.
bool isOpenedByBareName(const ReviewedCall &call, const FunctionChecks &group) {
  const ir::Function &function = *group.function;
  const Directive &opener = call.directives[group.directives.begin];
  return function.language == Language::Assembly && opener.kind == Directive::Kind::Plain &&
         call.lineOf(group.directives.begin) < function.line &&
         !call.checksAnyOf({function.line, function.body}) &&
         function.name.ends_with(opener.pattern->text) && !opener.pattern->text.starts_with('.');
}

/// Whether the next function would answer one of a function's checks.
bool isLikeTheNext(const ReviewedCall &call, const FunctionChecks &group) {
  if (group.function == &call.functions.all().back())
    return false;
  const ir::Function &next = group.function[1];
  Span body{call.output.lineStart(next.body), call.output.lineStart(next.end)};
  for (uint32_t index = group.directives.begin + 1; index < group.directives.end; ++index)
    if (call.placeOf(index) && !isBareReturn(trim(call.output.line(call.lineOf(index)))) &&
        searchAgain(call.trace, index, body))
      return true;
  return false;
}

/// Labels are worth asking for where there are several functions, and their checks are alike.
void findBareNames(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  constexpr size_t minFunctions = 3;
  std::vector<const FunctionChecks *> groups;
  for (const FunctionChecks &group : call.groups)
    if (isOpenedByBareName(call, group))
      groups.push_back(&group);
  if (groups.size() < minFunctions ||
      std::ranges::none_of(groups, [&](auto *group) { return isLikeTheNext(call, *group); }))
    return;
  for (const FunctionChecks *group : groups) {
    const Directive &opener = call.directives[group->directives.begin];
    Suspicion &suspicion = suspect(
        suspicions, code::label, opener.patternRange(),
        fmt::format("this starts the checks of {} but is no label: it matches any mention of "
                    "the name, and does not keep one function's checks out of the next",
                    quote(group->function->name)));
    suspicion.remedy = "colon";
    suspicion.diagnostic.outputNotes = {
        call.note(call.placeOf(group->directives.begin)->match, "it matches here")};
    TextEdit colon{{opener.patternRange().end, opener.patternRange().end}, ":"};
    suspicion.diagnostic.fixes = {
        {"Make it a label, with the colon",
         {changeSuffix(subject.text, *call.trace.checks, opener, "-LABEL"), colon}},
        {"Add the colon", {colon}}};
  }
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
    findEarlyBrace(call, index, suspicions);
  }
  // An assembler's labels are no functions.
  if (!subject.isWrittenIn(Language::Assembly))
    findBareNames(subject, call, suspicions);
}

} // namespace filecheck::reviewing
