#include "core/match/recovery.h"

#include "core/match/near_misses.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

// A candidate's score is its own plausibility plus a point for each later directive that agrees.
constexpr double intactPlausibility = 1.3;
constexpr double inPlaceBonus = 0.6;
constexpr double earlierPlausibility = 0.55;
constexpr double droppedPlausibility = 0.4;
constexpr double replacedPlausibility = 0.45;
constexpr double secondDropPenalty = 0.1;
constexpr double penaltyPerLine = 0.02;
constexpr double maxDistancePenalty = 0.3;
constexpr double convincingSimilarity = 0.8;

constexpr uint32_t directivesAhead = 4;
constexpr uint32_t bytesAhead = 1 << 16;
constexpr uint32_t labelsAhead = 3;

constexpr size_t thoroughFailures = 50;
constexpr size_t thoroughBytes = 16 << 20;
constexpr uint32_t bytesNearby = 8 << 10;

/// A cheap test for a pattern that cannot be searched, as a variable of its has no value.
bool hasTextInOrder(const Pattern &pattern, std::string_view line) {
  size_t at = 0;
  for (const Piece &piece : pattern.pieces)
    if (piece.kind == Piece::Kind::Text)
      at = line.find(trim(pattern.slice(piece.span)), at);
  return at != std::string_view::npos;
}

} // namespace

std::optional<uint32_t> Recovery::reach() const {
  size_t failures = trace_.failures.size();
  bool isThorough = failures < thoroughFailures || failures * trace_.text().size() < thoroughBytes;
  return isThorough ? std::nullopt : std::optional(bytesNearby);
}

std::optional<Span> Recovery::find(uint32_t directive, Span range,
                                   std::vector<std::string_view> &values) {
  if (trace_.checks->directives[directive].malformed)
    return std::nullopt;
  auto result = recorder_.searcher().search(directive, range, values);
  return result.outcome == Outcome::Matched ? std::optional(result.match) : std::nullopt;
}

std::optional<Span> Recovery::find(uint32_t directive, Span range) {
  std::vector<std::string_view> values;
  recorder_.variables().read(trace_.checks->pattern(directive), values);
  return find(directive, range, values);
}

void Recovery::gatherClues(Failure &failure, Span nearMissRange, uint32_t blockBegin) {
  const Search &search = recorder_[failure.search];
  if (std::optional<uint32_t> bytes = reach()) {
    blockBegin = std::max(blockBegin, nearMissRange.begin - std::min(nearMissRange.begin, *bytes));
    if (trace_.directiveOf(search)->isOrdered())
      nearMissRange.end = std::min(nearMissRange.end, nearMissRange.begin + 4 * *bytes);
  }
  Clues::Scope scope{nearMissRange, blockBegin, trace_.directiveOf(search)->kind,
                     reach().has_value()};
  failure.clues = recorder_.rememberedClues(failure.search);
  if (failure.clues && failure.clues->scope == scope)
    return;
  auto clues = std::make_shared<Clues>(Clues{scope});
  failure.clues = clues;
  if (search.outcome == Outcome::TooExpensive)
    return;
  clues->nearMisses = findNearMisses(trace_, search, nearMissRange);
  if (search.outcome != Outcome::NotFound)
    return;

  std::span<const std::string_view> read = trace_.valuesOf(search);
  std::vector<std::string_view> values(read.begin(), read.end());
  std::string_view output = trace_.text().bytes();
  // The line that the search started in may hold a match that begins before the start.
  auto begin = std::min<uint32_t>(output.find('\n', nearMissRange.begin), search.range.end);
  clues->earlier = find(search.directive, {blockBegin, std::max(begin, blockBegin)}, values);
  if (scope.nearby ||
      (!clues->nearMisses.empty() && clues->nearMisses.front().similarity >= convincingSimilarity))
    return; // The whole output can be large.
  if (!clues->earlier)
    clues->earlier = find(search.directive, {0, blockBegin}, values);
  uint32_t lastLine =
      std::max(search.range.begin, trace_.text().lineStart(trace_.lineOf(search.range.end)));
  clues->later = find(search.directive, {lastLine, trace_.text().size()}, values);
}

void Recovery::addNearMisses(const Failure &failure, uint32_t regionEnd,
                             std::vector<Candidate> &candidates) {
  const Search &search = recorder_[failure.search];
  std::string_view output = trace_.text().bytes();
  std::optional<Span> required = requiredLine(output, *trace_.directiveOf(search), search.range);
  for (const Alignment &nearMiss : failure.clues->nearMisses) {
    if (nearMiss.match.end > regionEnd || (nearMiss.differences.empty() && search.found()))
      continue;
    uint32_t distance = trace_.lineOf(std::max(nearMiss.match.begin, search.range.begin)) -
                        trace_.lineOf(search.range.begin);
    bool inPlace = required && required->touches(nearMiss.match.begin);
    double bonus =
        inPlace ? inPlaceBonus : -std::min(maxDistancePenalty, distance * penaltyPerLine);
    candidates.push_back({Cause::Changed, nearMiss.similarity + bonus, nearMiss.match.end,
                          nearMiss.match, valuesFrom(trace_.patternOf(search), nearMiss, output),
                          &nearMiss, regionEnd});
  }
}

void Recovery::addIntact(Cause cause, double plausibility, uint32_t directive, Span range,
                         uint32_t regionEnd, std::vector<Candidate> &candidates) {
  std::span<const std::string_view> read = trace_.valuesOf(recorder_[trace_.lastSearch[directive]]);
  std::vector<std::string_view> values(read.begin(), read.end());
  // The search is repeated for its captures, on whole lines so that anchors mean the same.
  range.end = trace_.text().lineStart(trace_.lineOf(range.end) + 1);
  if (std::optional<Span> match = find(directive, range, values); match && match->end <= regionEnd)
    candidates.push_back(
        {cause, plausibility, match->end, match, std::move(values), nullptr, regionEnd});
}

std::optional<Span> Recovery::findLabelAfter(uint32_t label, Span range) {
  const std::vector<Directive> &directives = trace_.checks->directives;
  for (uint32_t index = label + 1, tries = 0; index < directives.size() && tries < labelsAhead;
       ++index) {
    if (directives[index].kind != Kind::Label)
      continue;
    if (std::optional<Span> match = find(index, range))
      return match;
    ++tries;
  }
  return std::nullopt;
}

// A label matched too soon if it matches again after `later`, and that leaves the next label alone.
std::optional<uint32_t> Recovery::endOfLaterLabel(const LabelBlock &block, Span later) {
  uint32_t outputEnd = trace_.text().size();
  std::optional<Span> again =
      block.labelSearch == none ? std::nullopt : find(block.label, {later.end, outputEnd});
  if (!again)
    return std::nullopt;
  std::optional<Span> next = findLabelAfter(block.label, {block.region.end, outputEnd});
  return !next || next->begin >= again->end ? std::optional(again->end) : std::nullopt;
}

Recovery::Guess Recovery::guessOrdered(Failure &failure, LabelBlock &block) {
  const Search search = recorder_[failure.search];
  const Directive &directive = *trace_.directiveOf(search);
  uint32_t end = block.region.end;
  gatherClues(failure, search.range, block.region.begin);
  const Clues &clues = *failure.clues;

  std::vector<Candidate> candidates;
  addNearMisses(failure, end, candidates);
  if (search.found()) {
    uint32_t distance = trace_.lineOf(search.match.begin) - trace_.lineOf(search.range.begin);
    addIntact(Cause::Displaced,
              intactPlausibility - std::min(2 * maxDistancePenalty, distance * penaltyPerLine),
              search.directive, {search.range.begin, search.match.end}, end, candidates);
  }
  // A COUNT that ran out has itself taken the earlier matches.
  if (clues.earlier && clues.earlier->begin >= block.region.begin && directive.count == 1)
    addIntact(Cause::Earlier, directive.isTiedToLine() ? 0 : earlierPlausibility, search.directive,
              *clues.earlier, end, candidates);
  if (auto labelEnd = clues.later ? endOfLaterLabel(block, *clues.later) : std::nullopt)
    addIntact(Cause::LabelEarly, intactPlausibility, search.directive, *clues.later, *labelEnd,
              candidates);
  if (auto line = requiredLine(trace_.text().bytes(), directive, search.range);
      line && directive.kind != Kind::Same)
    candidates.push_back({Cause::Replaced, replacedPlausibility, line->end, {}, {}, nullptr, end});
  candidates.push_back({directive.isTiedToLine() ? Cause::Dropped : Cause::Unknown,
                        droppedPlausibility,
                        search.range.begin,
                        {},
                        {},
                        nullptr,
                        end});

  const Candidate &best = choose(search.directive, candidates);
  block.region.end = best.regionEnd;
  return {best.cursor, adopt(failure, best), best.confirmed && search.outcome != Outcome::Skipped};
}

Recovery::LabelGuess Recovery::guessLabel(Failure &failure, LabelBlock &block) {
  const Search search = recorder_[failure.search];
  uint32_t outputEnd = search.range.end;
  std::optional<Span> nextLabel = findLabelAfter(block.label, search.range);
  uint32_t end = nextLabel ? nextLabel->begin : outputEnd;
  gatherClues(failure, {search.range.begin, end}, search.range.begin);

  std::vector<Candidate> candidates;
  addNearMisses(failure, end, candidates);
  if (failure.clues->earlier)
    addIntact(Cause::Earlier, intactPlausibility, block.label, *failure.clues->earlier, outputEnd,
              candidates);
  // A guess that the block's first lines contradict would fill it with false failures.
  std::erase_if(candidates, [&](Candidate &candidate) {
    lookAhead(block.label, candidate);
    return !candidate.confirmed && candidate.cause != Cause::Earlier;
  });
  block.region.end = end;
  if (candidates.empty())
    return {search.range.begin, false};
  const Candidate &best = choose(block.label, candidates);
  adopt(failure, best);
  if (best.cause == Cause::Changed)
    block.region.end = best.cursor;
  return {best.cursor, true};
}

void Recovery::guessDag(Failure &failure, const LabelBlock &block, uint32_t groupBegin,
                        std::span<const DagMatch> taken) {
  gatherClues(failure, {groupBegin, block.region.end}, block.region.begin);
  std::vector<Candidate> candidates;
  addNearMisses(failure, block.region.end, candidates);
  std::erase_if(candidates, [&](const Candidate &candidate) {
    return std::ranges::any_of(taken, [&](const DagMatch &other) {
      return other.match.begin < candidate.match->end && candidate.match->begin < other.match.end;
    });
  });
  if (const auto &earlier = failure.clues->earlier;
      earlier && earlier->begin >= block.region.begin && earlier->begin < groupBegin)
    addIntact(Cause::Earlier, intactPlausibility, recorder_[failure.search].directive, *earlier,
              block.region.end, candidates);
  // Order means nothing in a group, so the most alike wins however far it is.
  auto likeness = [](const Candidate &candidate) {
    return candidate.nearMiss ? candidate.nearMiss->similarity : 1;
  };
  adopt(failure,
        candidates.empty() ? Candidate() : *std::ranges::max_element(candidates, {}, likeness));
}

const Recovery::Candidate &Recovery::choose(uint32_t directive,
                                            std::vector<Candidate> &candidates) {
  const Candidate *best = nullptr;
  for (Candidate &candidate : candidates) {
    if (best && candidate.plausibility + directivesAhead <= best->plausibility)
      continue; // It cannot win, even if every directive agrees.
    candidate.plausibility += lookAhead(directive, candidate);
    if (!best || candidate.plausibility > best->plausibility)
      best = &candidate;
  }
  return *best;
}

// A directive further on that does not agree has either changed or been dropped as well.
double Recovery::lookAhead(uint32_t directive, Candidate &candidate) {
  auto [score, tried] = agreement(directive, candidate, Cause::Changed);
  if (score < tried)
    score =
        std::max(score, agreement(directive, candidate, Cause::Dropped).first - secondDropPenalty);
  candidate.confirmed = 2 * score >= tried && (candidate.match || score >= 1);
  return score;
}

std::pair<double, uint32_t> Recovery::agreement(uint32_t directive, const Candidate &candidate,
                                                Cause ofOthers) {
  const std::vector<Directive> &directives = trace_.checks->directives;
  std::string_view output = trace_.text().bytes();
  Variables &variables = recorder_.variables();
  std::vector<std::pair<VariableId, Variables::Entry>> undo;
  auto bind = [&](const Pattern &pattern, std::span<const std::string_view> values) {
    for (size_t at = 0; at < pattern.mentions.size(); ++at) {
      const Mention &mention = pattern.mentions[at];
      if (Variables::Entry &entry = variables[mention.variable];
          mention.defines() || !entry.value.data()) {
        undo.emplace_back(mention.variable, entry);
        entry.value = values.empty() ? std::string_view() : values[at];
      }
    }
  };
  bind(*directives[directive].pattern, candidate.values);

  double score = 0;
  uint32_t tried = 0;
  uint32_t cursor = candidate.cursor;
  std::vector<std::string_view> values;
  for (uint32_t index = directive + 1; index < directives.size() && tried < directivesAhead &&
                                       directives[index].kind != Kind::Label;
       ++index) {
    const Directive &next = directives[index];
    if (next.kind == Kind::Not || next.malformed)
      continue;
    ++tried;
    Span range{cursor, std::min(candidate.regionEnd, cursor + reach().value_or(bytesAhead))};
    std::optional<Span> line = requiredLine(output, next, range);
    values.clear();
    variables.read(*next.pattern, values);
    auto [outcome, match] =
        recorder_.searcher().search(index, {cursor, line ? line->end : range.end}, values);
    bool agrees = outcome == Outcome::Matched &&
                  isOnRequiredLine(next, output.substr(cursor, match.begin - cursor));
    bind(*next.pattern, agrees ? values : std::span<std::string_view>());
    bool mayAgree = outcome == Outcome::Undefined &&
                    (!line || hasTextInOrder(*next.pattern, trace_.slice(*line)));
    score += agrees ? 1 : mayAgree ? 0.5 : 0;
    if (next.kind != Kind::Dag)
      cursor = agrees                                                                  ? match.end
               : line && (ofOthers == Cause::Changed || outcome == Outcome::Undefined) ? line->end
                                                                                       : cursor;
  }

  for (auto entry = undo.rbegin(); entry != undo.rend(); ++entry)
    variables[entry->first] = entry->second;
  return {score, tried};
}

uint32_t Recovery::adopt(Failure &failure, const Candidate &candidate) {
  const Search search = recorder_[failure.search];
  failure.cause = candidate.cause;
  failure.nearMiss = candidate.nearMiss;
  if (candidate.match)
    return recorder_.assume(search.directive, search.range, *candidate.match, candidate.values);
  recorder_.variables().lose(trace_.patternOf(search), failure.search);
  return none;
}

} // namespace filecheck
