// The bug that turns the pass off: a function comes out as it went in, and its checks still pass.
//
// If it really does come out with the same operations, the test is a round trip or says "must not
// change", and means just that. So only a function that the tool has changed is tried.
#include "core/features/review/passes.h"
#include "core/model/wording.h"
#include "core/text/blanks.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::reviewing {
namespace {

std::string codeOf(const Text &text, const SourceFunction &function) {
  std::string code;
  for (uint32_t number = function.line; number < function.end; ++number) {
    std::string_view line = ir::withoutComment(text.line(number), function.language);
    if (!trim(line).empty())
      code += fmt::format("{}\n", line.substr(0, line.find_last_not_of(" \t") + 1));
  }
  return code;
}

using Operations = std::vector<std::string_view>;

/// Sorted, and without what a printer may add or drop: terminators, labels and dialects.
Operations operationsIn(const Text &text, LineSpan lines) {
  Operations operations;
  for (uint32_t number = lines.begin; number < lines.end; ++number) {
    std::string_view line = trim(text.line(number));
    if (line.starts_with('%') && contains(line, "= "))
      line = trim(line.substr(line.find("= ") + 1));
    else if (!startsWithAny(line, {"store ", "call ", "br ", "\""}) &&
             !contains(line.substr(0, line.find(' ')), "."))
      continue;
    line.remove_prefix(line.starts_with("tail ") ? 5 : line.starts_with('"'));
    std::string_view name = leading(line, [](char c) { return isWordCharacter(c) || c == '.'; });
    if (!endsWithAny(name, {"yield", "return", "terminator"}) &&
        !line.substr(name.size()).starts_with(':'))
      operations.push_back(name.substr(name.rfind('.') + 1));
  }
  std::ranges::sort(operations);
  return operations;
}

/// A NOT that holds on the input says what must not appear, a chain of lines what must stay, and a
/// lone `ret` that nothing crashes.
bool claimsAResult(const ReviewedCall &call, const FunctionChecks &group) {
  bool claims = false;
  for (uint32_t index = group.directives.begin + 1; index < group.directives.end; ++index) {
    const Directive &directive = call.directives[index];
    if (!directive.isOrdered() ||
        (directive.isTiedToLine() && call.lineOf(index - 1) >= group.function->body))
      return false;
    claims |= call.lineOf(index) >= group.function->body &&
              !directive.pattern->text.ends_with(':') &&
              !isOneOf(directive.pattern->text, {"ret", "ret void", "return", "}", "entry"});
  }
  return claims;
}

/// Checks of instructions say that those have to stay, if there are several, if one names a callee,
/// an operand or a flag, or if the tool has kept all of that kind.
bool guardsInput(const ReviewedCall &call, const FunctionChecks &group, const Operations &input,
                 const Operations &output) {
  size_t instructions = 0;
  for (uint32_t index = group.directives.begin + 1; index < group.directives.end; ++index) {
    uint32_t line = call.lineOf(index);
    if (line < group.function->body)
      continue;
    if (containsAny(call.directives[index].pattern->text, {"@", "%", "<"}))
      return true;
    for (std::string_view operation : operationsIn(call.output, {line, line + 1}))
      if (++instructions > 1 ||
          std::ranges::count(input, operation) == std::ranges::count(output, operation))
        return true;
  }
  return false;
}

/// The checks of a function, if they are likely to match its input too.
std::optional<OutputChange> undo(const Subject &subject, const ReviewedCall &call,
                                 uint32_t source) {
  const SourceFunction &input = subject.sources[source];
  const ir::Function *output = call.compiled[source];
  const FunctionChecks *group = call.groupOf(output);
  if (!group || output->language != input.language || !claimsAResult(call, *group))
    return std::nullopt;
  Operations before = operationsIn(subject.text, {input.body, input.end});
  Operations after = operationsIn(call.output, {output->body, output->end});
  if (before == after || guardsInput(call, *group, before, after))
    return std::nullopt;
  std::string code = codeOf(subject.text, input);
  if (!call.mayMatch(group->directives, collapseBlanks(code), 0))
    return std::nullopt;
  return OutputChange{call.call, {{{output->line, 0}, {output->end, 0}}, std::move(code)}};
}

} // namespace

void tryInputs(const Subject &subject, Suspicions &suspicions) {
  for (uint32_t source = 0; source < subject.sources.size(); ++source) {
    Language language = subject.sources[source].language;
    if (language != Language::Llvm && language != Language::Mlir)
      continue;
    // It is enough that one call would notice.
    std::optional<OutputChange> change;
    const ReviewedCall *witness = nullptr;
    for (const auto &call : subject.calls) {
      if (!call->groupOf(call->compiled[source]))
        continue;
      witness = call.get();
      if (change = undo(subject, *call, source); !change)
        break;
    }
    if (!change || subject.remarksSay(
                       source, {"no ",       "not ",    "non ",  "neg",     "never",    "nofold",
                                "dont",      "doesnt",  "cant",  "cannot",  "shouldnt", "wont",
                                "isnt",      "unable",  "crash", "assert",  "infinite", "hang",
                                "avoid",     "prevent", "keep",  "preserv", "remain",   "retain",
                                "unchanged", "unsafe",  "fail",  "todo",    "fixme"}))
      continue;
    const FunctionChecks &group = *witness->groupOf(witness->compiled[source]);
    uint32_t header = witness->output.lineStart(group.function->line);
    Suspicion &suspicion = suspect(
        suspicions, code::matchesInput, witness->directives[group.directives.begin].patternRange(),
        fmt::format("the checks of {} also match its input, so they still pass if the tool "
                    "leaves it as it is",
                    quote(ir::symbolOf(*group.function))));
    suspicion.diagnostic.outputNotes = {
        witness->note({header, header + group.function->labelEnd}, "what the tool makes of it")};
    suspicion.survivor = std::move(change);
    suspicion.remedy = "checks";
    suspicion.scope = witness->linesOf(group);
  }
}

} // namespace filecheck::reviewing
