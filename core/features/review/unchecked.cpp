// Output that looks checked and is not: a function, more matches than a COUNT, half a line.
#include "core/edit/line_edits.h"
#include "core/features/review/passes.h"
#include "core/host/comments.h"
#include "core/model/wording.h"
#include "core/text/blanks.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <map>

namespace filecheck::reviewing {
namespace {

using Kind = Directive::Kind;

constexpr ptrdiff_t fewFunctions = 4;

/// How often each word is in a text, checks and remarks included.
std::map<std::string_view, size_t> countWords(std::string_view text) {
  std::map<std::string_view, size_t> counts;
  while (!text.empty()) {
    std::string_view word = leading(text, isWordCharacter);
    ++counts[word];
    text.remove_prefix(std::max<size_t>(word.size(), 1));
  }
  return counts;
}

/// Whether a directive speaks of the function, be it a NOT whose range reaches into it.
bool isCovered(const ReviewedCall &call, const ir::Function &function,
               std::span<const Span> notRanges) {
  Span span{call.output.lineStart(function.body), call.output.lineStart(function.end)};
  auto range = std::ranges::upper_bound(notRanges, span.begin, {}, &Span::end);
  return call.groupOf(&function) || call.checksAnyOf({function.line, function.end}) ||
         !call.trace.checks->implicitNots.empty() ||
         (range != notRanges.end() && range->begin < span.end);
}

std::vector<Span> rangesOfNots(const ReviewedCall &call) {
  std::vector<Span> ranges;
  for (const Search &search : call.trace.searches)
    if (search.outcome == Outcome::Absent)
      ranges.push_back(search.range);
  std::ranges::sort(ranges);
  return ranges;
}

/// Directives in it, or just above it, are about it wherever they match: at a global, say.
bool hasChecksWritten(const Subject &subject, const SourceFunction &function) {
  return std::ranges::any_of(subject.calls, [&](const auto &call) {
    const CheckFile &checks = *call->trace.checks;
    return checks.firstFrom(function.line - (function.line > 0)) != checks.firstFrom(function.end);
  });
}

size_t codeLinesOf(const Text &text, const SourceFunction &function) {
  size_t count = 0;
  for (uint32_t line = function.body; line < function.end; ++line)
    count += !trim(ir::withoutComment(text.line(line), function.language)).empty();
  return count;
}

/// Many a function is there only for others to call, or to see that nothing crashes. One in C is a
/// case of the test if it is named like the checked ones on both sides of it, and one in IR if it
/// is as long as one of them.
bool isLikeTheChecked(const Subject &subject, uint32_t source, const std::vector<bool> &checked) {
  const SourceFunction &function = subject.sources[source];
  std::string_view name = function.names.front();
  auto isAlike = [&](uint32_t index) {
    if (index >= checked.size() || !checked[index])
      return false;
    const SourceFunction &other = subject.sources[index];
    return function.language == Language::Other
               ? other.names.front().substr(0, 4) == name.substr(0, 4)
               : codeLinesOf(subject.text, other) == codeLinesOf(subject.text, function);
  };
  if (isOneOf(name, {"foo", "bar", "baz", "f", "g", "func", "test", "_start"}))
    return false;
  if (function.language != Language::Other)
    return isAlike(source - 1) || isAlike(source + 1);
  return (source == 0 || isAlike(source - 1)) &&
         (source + 1 == checked.size() || isAlike(source + 1));
}

/// Among a few functions, one may be there for its part in a table or a stub at the output's end.
bool checksWhatFollowsTheFunctions(const ReviewedCall &call) {
  uint32_t end = 0;
  for (const ir::Function *function : call.compiled)
    end = std::max(end, function ? function->end : 0);
  return end > 0 && call.checksAnyOf({end, call.output.lineCount()});
}

/// The text of a line that is a comment like the directive's, and no directive of any prefix.
std::string_view remarkBelow(const Text &text, const Directive &directive) {
  std::string_view lead = trim(text.line(directive.line).substr(0, directive.column));
  std::string_view line = trim(text.line(directive.line + 1));
  if (lead.empty() || !isCommentLead(lead) || !line.starts_with(lead))
    return {};
  std::string_view remark = trim(line.substr(lead.size()));
  std::string_view head = leading(remark, isPrefixCharacter);
  bool isHead =
      std::ranges::count_if(head, isUpper) > 1 || remark.find_first_of("{:") == head.size();
  return isHead || remark.starts_with(lead.front()) || reachesBeyondChecks(remark) ? "" : remark;
}

} // namespace

void findUncheckedFunctions(const Subject &subject, Suspicions &suspicions) {
  const std::vector<SourceFunction> &sources = subject.sources;
  std::vector<bool> compiled(sources.size()), covered(sources.size()), opened(sources.size());
  bool checksTail = false;
  for (const auto &call : subject.calls) {
    checksTail |= checksWhatFollowsTheFunctions(*call);
    std::vector<Span> notRanges = rangesOfNots(*call);
    for (size_t source = 0; source < sources.size(); ++source) {
      const ir::Function *function = call->compiled[source];
      compiled[source] = compiled[source] || function;
      covered[source] = covered[source] || (function && isCovered(*call, *function, notRanges));
      opened[source] = opened[source] || call->groupOf(function);
    }
  }
  // A call that has not run here may be the one that checks it.
  bool allRan = std::ranges::all_of(subject.analysis.results,
                                    [](const CallResult &result) { return result.status == 0; });
  auto checked = std::ranges::count(opened, true);
  if (!allRan || checked == 0 ||
      std::ranges::count(compiled, true) - std::ranges::count(covered, true) >
          std::max<ptrdiff_t>(1, checked / 4) ||
      (checked <= fewFunctions && checksTail))
    return;

  std::map<std::string_view, size_t> words;
  for (uint32_t source = 0; source < sources.size(); ++source) {
    if (!compiled[source] || covered[source])
      continue;
    if (words.empty())
      words = countWords(subject.text.bytes());
    // What is named twice is a helper of the test, and what is one line long is a stub.
    const SourceFunction &function = sources[source];
    if (words[leading(function.names.front(), isWordCharacter)] != 1 ||
        function.end - function.body <= 2 || hasChecksWritten(subject, function) ||
        !isLikeTheChecked(subject, source, opened) ||
        subject.remarksSay(source,
                           {"crash", "assert", "ice ", "helper", "dummy", "main ", "compile",
                            "instantiat", "force", "use ", "uses ", "pr ", "expect"}))
      continue;
    Suspicion &suspicion =
        suspect(suspicions, code::uncheckedFunction, headerRange(subject, source),
                fmt::format("nothing checks {}, among {}", quote(function.names.front()),
                            counted(checked, "checked function")));
    suspicion.remedy = "checks";
    suspicion.scope = {function.line, function.end};
  }
}

void findLowCounts(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    const Directive &directive = call.directives[index];
    const Directive *next = index + 1 < call.directives.size() ? &directive + 1 : nullptr;
    if (directive.count < 2 || (next && (!next->isOrdered() || next->isTiedToLine() ||
                                         next->count > 1 || next->pattern == directive.pattern)))
      continue;
    const Search &last = *call.placeOf(index);
    const ir::Function *function = call.functions.at(call.lineOf(index));
    // In IR, a count of an opcode with no operand only sketches the code.
    if (function && function->language != Language::Assembly &&
        !contains(directive.pattern->text, " ") && !call.isOnlyCheck(index))
      continue;
    Span rest{last.match.end,
              next ? call.output.lineStart(call.lineOf(index + 1)) : call.output.size()};
    if (function && call.groupOf(index))
      rest.end = std::min(rest.end, call.output.lineStart(function->end));
    // What is past a blank line is in another block.
    if (function && rest.begin < rest.end)
      rest.end = rest.begin + std::min<size_t>(call.trace.slice(rest).find("\n\n"), rest.size());
    std::optional<Span> first = searchAgain(call.trace, index, rest);
    size_t total = directive.count;
    for (auto more = first; more && !more->empty(); ++total)
      more = searchAgain(call.trace, index, {more->end, rest.end});
    if (total == directive.count)
      continue;
    Diagnostic &diagnostic =
        suspect(suspicions, code::count, directive.headRange(),
                fmt::format("this matches {} times, and a COUNT is only a minimum", total))
            .diagnostic;
    diagnostic.outputNotes = {call.note(*first, fmt::format("match {}", directive.count + 1))};
    const Pattern &pattern = *directive.pattern;
    if (std::ranges::none_of(pattern.mentions, &Mention::defines) && !pattern.mode.literal)
      diagnostic.fixes.push_back({fmt::format("Require exactly {}", total),
                                  {changeSuffix(subject.text, *call.trace.checks, directive,
                                                fmt::format("-COUNT-{}", total)),
                                   addDirective(subject, call, index, "-NOT", pattern.text)}});
  }
}

void findWrappedLines(const Subject &subject, const ReviewedCall &call, Suspicions &suspicions) {
  for (uint32_t index = 0; index < call.directives.size(); ++index) {
    const Directive &directive = call.directives[index];
    const Search *search = call.placeOf(index);
    std::string_view remark = search ? remarkBelow(subject.text, directive) : "";
    if (remark.empty() || directive.kind == Kind::Dag || looksLikeProse(remark))
      continue;
    Span rest{search->match.end,
              call.output.offsetOf({call.trace.lineOf(search->match.end), none})};
    std::string_view real = trim(call.trace.slice(rest));
    std::string_view word = remark.substr(0, remark.find_first_of(" \t"));
    // A formatter moves a word down only if it does not fit.
    constexpr size_t margin = 80;
    size_t width = subject.text.line(directive.line).size();
    bool didNotFit = width <= margin && width + 1 + word.size() > margin && looksLikeCode(remark) &&
                     (endsWithAny(directive.pattern->text, {",", "(", ":", "=", "->"}) ||
                      startsWithAny(word, {"{{", "[[", "%", "@"}));
    bool goesOn = word.size() > 1 && real.substr(0, real.find(' ')) == word;
    if (real.empty() || contains(directive.pattern->text, "; preds") || (!goesOn && !didNotFit))
      continue;
    auto column =
        static_cast<uint32_t>(remark.data() - subject.text.line(directive.line + 1).data());
    Range range =
        onLine(directive.line + 1, {column, column + static_cast<uint32_t>(remark.size())});
    Diagnostic &diagnostic = suspect(suspicions, code::wrappedLine, range,
                                     "this looks like the rest of the check above, but FileCheck "
                                     "does not read it")
                                 .diagnostic;
    if (!hasBlocks(remark) && !contains(real, collapseBlanks(remark)))
      diagnostic.message += fmt::format(", and the output has {}", quote(real));
    diagnostic.outputNotes = {call.note(rest, "not checked")};
    suspicions.back().remedy = "SAME";
    diagnostic.fixes.push_back(
        {"Check it with SAME",
         {{{range.start, range.start},
           fmt::format("{}-SAME: ", call.trace.checks->prefixOf(directive))}}});
  }
}

} // namespace filecheck::reviewing
