#include "core/features/repair/call_repair.h"

#include "core/edit/line_edits.h"
#include "core/edit/verifier.h"
#include "core/features/repair/generated.h"
#include "core/features/repair/proposals.h"
#include "core/features/repair/section_walk.h"
#include "core/text/sorted.h"

#include <algorithm>

namespace filecheck::repairing {
namespace {

using Kind = Directive::Kind;

constexpr double leastLabelSimilarity = 0.6;

class CallRepair {
public:
  CallRepair(const Analysis &analysis, size_t call, LineSpan lines, const std::stop_token &stop)
      : trace_(*analysis.results[call].recovered), directives_(trace_.checks->directives),
        lines_(lines), stop_(stop),
        context_(*analysis.document, call, trace_, Environment(*trace_.checks)) {
    context_.generated = updateScriptOf(analysis.document->text()).has_value();
  }

  std::vector<TextEdit> run() {
    auto count = static_cast<uint32_t>(directives_.size());
    uint32_t outputEnd = trace_.text().size();
    std::optional<uint32_t> begin = 0; // Absent after a label that is nowhere.
    uint32_t cursor = 0;
    for (uint32_t first = 0, label = 0; first <= count && !stop_.stop_requested();
         first = label + 1) {
      label = nextLabel(first);
      std::optional<Span> match =
          label < count ? findLabel(label, cursor) : Span{outputEnd, outputEnd};
      if (first > 0 && trace_.checks->flags.enableVarScope)
        context_.environment.clearLocals();
      Section section{trace_.checks.get(),
                      {first, label},
                      {cursor, match ? match->begin : endBeforeLost(label, cursor)}};
      if (begin && isWanted(section.directives) && !stillPasses(section))
        add(repairSection(context_, section, stop_));
      else
        for (uint32_t index = first; index < label; ++index)
          context_.environment.bindAsTraced(trace_, index);
      if (label < count)
        context_.environment.bindAsTraced(trace_, label);
      begin = match ? std::optional(cursor = match->end) : std::nullopt;
    }
    sortEdits(edits_);
    return std::move(edits_);
  }

private:
  uint32_t nextLabel(uint32_t from) const {
    while (from < directives_.size() && directives_[from].kind != Kind::Label)
      ++from;
    return from;
  }

  void add(std::vector<TextEdit> edits) { std::ranges::move(edits, std::back_inserter(edits_)); }

  /// `block` is what follows a label, or else the start of the file.
  bool isWanted(DirectiveSpan block) const {
    return block.end > 0 && directives_[block.begin - (block.begin > 0)].line < lines_.end &&
           directives_[block.end - 1].line >= lines_.begin;
  }

  /// A label that has changed is reworded only where the lines after it bear that out.
  std::optional<Span> findLabel(uint32_t label, uint32_t from) {
    Span rest{from, trace_.text().size()};
    const Failure *failure = trace_.failureOfDirective(label);
    if (std::optional<Hit> hit = context_.search(directives_[label], rest))
      return hit->match;
    if (!failure || !failure->nearMiss || failure->nearMiss->match.begin < from ||
        failure->nearMiss->similarity < leastLabelSimilarity ||
        !isWanted({label + 1, nextLabel(label + 1)}))
      return std::nullopt;
    Span line = context_.searcher.line(trace_.lineOf(failure->nearMiss->match.begin), rest);
    context_.writer.enter({label, label + 1});
    std::optional<Rewording> rewording = reword(context_, label, line).rewording;
    Patch patch(context_, {});
    if (!rewording || !patch.change(label, *rewording))
      return std::nullopt;
    add(std::move(patch.edits));
    return rewording->hit.match;
  }

  uint32_t endBeforeLost(uint32_t label, uint32_t from) const {
    for (label = nextLabel(label + 1); label < directives_.size(); label = nextLabel(label + 1))
      if (passes(trace_, label) && placeOf(trace_, label)->match.begin >= from)
        return placeOf(trace_, label)->match.begin;
    return trace_.text().size();
  }

  /// Whether it passed, and reads the same values after the repairs before it.
  bool stillPasses(Section section) {
    size_t mark = context_.environment.mark();
    bool same = true;
    for (uint32_t index = section.directives.begin; same && index < section.directives.end;
         ++index) {
      same = passes(trace_, index);
      if (!same || directives_[index].kind == Kind::Not || directives_[index].count > 1) {
        context_.environment.bindAsTraced(trace_, index);
        continue;
      }
      const Search &search = *placeOf(trace_, index);
      std::span<const std::string_view> read = trace_.valuesOf(search);
      for (size_t at = 0; const Mention &mention : directives_[index].pattern->mentions)
        if (std::string_view value = read[at++]; mention.role == Mention::Role::Use)
          same &= context_.environment[mention.variable].value.data() &&
                  context_.environment[mention.variable].value == value;
      same &= search.match.begin >= section.output.begin && search.match.end <= section.output.end;
      context_.environment.bindAsTraced(trace_, index);
    }
    context_.environment.undo(mark);
    return same;
  }

  const Trace &trace_;
  const std::vector<Directive> &directives_;
  LineSpan lines_;
  const std::stop_token &stop_;
  RepairContext context_;
  std::vector<TextEdit> edits_;
};

} // namespace

std::vector<TextEdit> repairCall(const Analysis &analysis, size_t call, LineSpan lines,
                                 const std::stop_token &stop) {
  return CallRepair(analysis, call, lines, stop).run();
}

std::vector<TextEdit> tightenWildcards(const Analysis &analysis, size_t call, LineSpan lines,
                                       const std::stop_token &stop) {
  const Trace &trace = *analysis.results[call].recovered;
  OutputSearcher searcher(trace);
  std::vector<TextEdit> edits;
  for (const Failure &failure : trace.failures) {
    const Directive *directive = trace.directiveOf(trace.searches[failure.search]);
    if (!directive || directive->kind != Kind::Same || !lines.touches(directive->line) ||
        stop.stop_requested())
      continue;
    if (std::optional<Fix> fix = tightenGreedyWildcard(searcher, failure))
      appendIfNew(edits, std::move(fix->edits.front()));
  }
  sortEdits(edits);
  return edits;
}

} // namespace filecheck::repairing
