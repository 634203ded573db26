// Does the test test the patch? It should fail on what tools without the patch produce.
#include "core/edit/verifier.h"
#include "core/features/review/passes.h"
#include "core/model/wording.h"

#include <fmt/format.h>
#include <map>

namespace filecheck::reviewing {
namespace {

std::string_view textOf(const Text &output, const ir::Function &function) {
  return output.slice({{function.line, 0}, {function.end, 0}});
}

/// What all calls say of the checks that start on one line.
struct Comparison {
  Range range;
  std::string symbol;
  LineSpan lines;
  bool fails = false;
  bool differs = false;
};

void compareFunctions(const ReviewedCall &call, const Trace &unpatched,
                      std::map<uint32_t, Comparison> &comparisons) {
  ir::FunctionIndex oldFunctions(unpatched.text());
  for (const FunctionChecks &group : call.groups) {
    const auto &[function, directives] = group;
    const Directive &opener = call.directives[directives.begin];
    Comparison &comparison = comparisons[opener.line];
    comparison.range = opener.patternRange();
    comparison.lines = call.linesOf(group);
    comparison.symbol = ir::symbolOf(*function);
    bool passes = true;
    for (uint32_t index = directives.begin; index < directives.end; ++index)
      passes &= filecheck::passes(unpatched, index);
    comparison.fails |= !passes;
    if (!passes)
      continue;
    Span match = unpatched.searches[unpatched.lastSearch[directives.begin]].match;
    const ir::Function *old =
        oldFunctions.openedBy(unpatched.lineOf(match.begin), unpatched.slice(match));
    comparison.differs |= !old || textOf(unpatched.text(), *old) != textOf(call.output, *function);
  }
  // An implicit NOT is among no function's directives.
  for (const Failure &failure : unpatched.failures) {
    const Search &search = unpatched.searches[failure.search];
    const ir::Function *old = oldFunctions.at(unpatched.lineOf(search.match.begin));
    if (old && !unpatched.directiveOf(search))
      for (auto &[line, comparison] : comparisons)
        comparison.fails |= comparison.symbol == ir::symbolOf(*old);
  }
}

} // namespace

void compareWithUnpatched(const Subject &subject, Suspicions &suspicions) {
  const std::vector<CallOutput> &outputs = subject.options.unpatched;
  if (outputs.empty() || subject.calls.empty())
    return;
  Analysis old = analyse(subject.analysis.document, outputs, {.stop = subject.options.stop});
  bool passes = true, differs = false;
  for (size_t call = 0; call < outputs.size(); ++call) {
    const CallResult &now = subject.analysis.results[call];
    passes &= old.results[call].status == now.status;
    differs |= outputs[call].output && now.input.output &&
               outputs[call].output->original().bytes() != now.input.output->original().bytes();
  }
  if (passes) {
    const Location &run = subject.document.calls()[subject.calls.front()->call].location;
    Suspicion &suspicion = suspect(
        suspicions, code::passesWithout, run.file.empty() ? run.range : subject.text.lineRange(0),
        fmt::format("this test passes without the patch too: {}",
                    differs ? "the output differs, but not where it is checked"
                            : "the output is the same"));
    suspicion.scope = {0, subject.text.lineCount()};
    return;
  }

  std::map<uint32_t, Comparison> comparisons;
  for (const auto &call : subject.calls)
    if (const Trace *trace = old.results[call->call].recovered.get(); trace && trace->complete)
      compareFunctions(*call, *trace, comparisons);
  for (const auto &[line, comparison] : comparisons) {
    if (comparison.fails)
      continue;
    Suspicion &suspicion = suspect(
        suspicions, code::passesWithout, comparison.range,
        fmt::format("the checks of {} pass without the patch too: {}", quote(comparison.symbol),
                    comparison.differs ? "its output differs, but not where it is checked"
                                       : "its output is the same"));
    suspicion.scope = comparison.lines;
    // Most functions of a file are older than the patch, or show what it must leave alone.
    if (!comparison.differs)
      suspicion.diagnostic.severity = Severity::Information;
  }
}

} // namespace filecheck::reviewing
