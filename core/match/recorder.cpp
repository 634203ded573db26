#include "core/match/recorder.h"

#include <algorithm>
#include <utility>

namespace filecheck {
namespace {

// A label has two searches and a failure up to three. A long COUNT is simply searched again.
constexpr int searchesToRecall = 3;

bool isSame(std::string_view a, std::string_view b) {
  return a.data() == b.data() ? a.size() == b.size() : a.data() && b.data() && a == b;
}

bool isComputed(const Pattern &pattern) {
  return std::ranges::any_of(pattern.numbers,
                             [](const NumericBlock &block) { return !block.expression.empty(); });
}

} // namespace

Recorder::Recorder(std::shared_ptr<const CheckFile> checks, std::shared_ptr<const Output> output,
                   const Trace *memo)
    : trace_{std::move(checks), std::move(output)}, variables_(*trace_.checks),
      searcher_(*trace_.checks, trace_.text().bytes()), memo_(memo) {
  const std::vector<Directive> &directives = trace_.checks->directives;
  trace_.lastSearch.assign(directives.size(), none);
  trace_.searches.reserve(memo ? memo->searches.size() + 64 : directives.size() * 9 / 8);
  trace_.values.reserve(memo ? memo->values.size() + 64 : directives.size() * 2);
  if (!memo || memo->output != trace_.output || memo->checks->pool != trace_.checks->pool) {
    memo_ = nullptr;
    return;
  }
  const std::vector<Directive> &old = memo->checks->directives;
  auto samePattern = [](const Directive &a, const Directive &b) { return a.pattern == b.pattern; };
  if (directives.size() == old.size()) {
    sharedPrefix_ = old.size(); // `recall` compares the patterns anyway.
    return;
  }
  sharedPrefix_ = std::ranges::mismatch(directives, old, samePattern).in1 - directives.begin();
  sharedSuffix_ = sharedPrefix_ + (directives.size() - std::min(directives.size(), old.size()));
}

uint32_t Recorder::counterpart(uint32_t directive) const {
  size_t count = trace_.checks->directives.size();
  if (directive < sharedPrefix_)
    return directive;
  if (directive < sharedSuffix_ || directive >= count)
    return none;
  return memo_->checks->directives.size() - (count - directive);
}

uint32_t Recorder::recall(const Search &search, const Pattern &pattern) const {
  uint32_t old = memo_ ? counterpart(search.directive) : none;
  // An expression also depends on its line and on formats, and is rare enough to redo. So is a
  // search that depends on whether its directive is the first.
  if (old == none || memo_->checks->directives[old].pattern != &pattern || isComputed(pattern) ||
      (pattern.mode.skipsLine && search.range.begin == 0))
    return none;
  const std::string_view *values = trace_.values.data() + search.firstValue;
  uint32_t index = memo_->lastSearch[old];
  for (int tries = 0; index != none && tries < searchesToRecall; ++tries) {
    const Search &candidate = memo_->searches[index];
    bool same = candidate.range == search.range && candidate.outcome != Outcome::Assumed &&
                candidate.outcome != Outcome::Skipped;
    const std::string_view *oldValues = memo_->values.data() + candidate.firstValue;
    for (size_t at = 0; same && at < pattern.mentions.size(); ++at)
      same = pattern.mentions[at].role != Mention::Role::Use || isSame(values[at], oldValues[at]);
    if (same)
      return index;
    index = candidate.earlier;
  }
  return none;
}

Search &Recorder::append(uint32_t directive, Span range) {
  Search search{directive, range, {}, static_cast<uint32_t>(trace_.values.size())};
  if (directive < trace_.lastSearch.size())
    search.earlier = std::exchange(trace_.lastSearch[directive], trace_.searches.size());
  return trace_.searches.emplace_back(search);
}

uint32_t Recorder::search(uint32_t directive, Span range) {
  const CheckFile &checks = *trace_.checks;
  const Pattern &pattern = checks.pattern(directive);
  uint32_t index = trace_.searches.size();
  Search &search = append(directive, range);
  variables_.read(pattern, trace_.values);
  std::span values = std::span(trace_.values).subspan(search.firstValue);

  if (directive < checks.directives.size() && checks.directives[directive].malformed) {
    search.outcome = Outcome::Skipped;
  } else if (uint32_t recalled = recall(search, pattern); recalled == none) {
    auto result = searcher_.search(directive, range, values);
    search.outcome = result.outcome;
    search.match = result.match;
  } else if (const Search &old = memo_->searches[recalled]; old.found()) {
    search.match = old.match;
    for (size_t at = 0; at < values.size(); ++at)
      if (pattern.mentions[at].role != Mention::Role::Use)
        values[at] = memo_->values[old.firstValue + at];
  } else {
    search.outcome = old.outcome == Outcome::Absent ? Outcome::NotFound : old.outcome;
  }

  if (search.outcome == Outcome::Matched)
    variables_.bind(pattern, values.data(), index);
  return index;
}

uint32_t Recorder::assume(uint32_t directive, Span range, Span match,
                          std::span<const std::string_view> values) {
  const Pattern &pattern = trace_.checks->pattern(directive);
  uint32_t index = trace_.searches.size();
  Search &search = append(directive, range);
  search.match = match;
  search.outcome = Outcome::Assumed;
  for (size_t at = 0; at < values.size(); ++at) {
    const Mention &mention = pattern.mentions[at];
    bool known = mention.role == Mention::Role::Use && variables_[mention.variable].value.data();
    if (!known && mention.role == Mention::Role::Use)
      variables_.set(mention, {values[at], index});
    trace_.values.push_back(known ? variables_[mention.variable].value : values[at]);
  }
  variables_.bind(pattern, values.data(), index);
  return index;
}

void Recorder::retract() {
  const Search &search = trace_.searches.back();
  if (search.directive < trace_.lastSearch.size())
    trace_.lastSearch[search.directive] = search.earlier;
  trace_.values.resize(search.firstValue);
  trace_.searches.pop_back();
}

std::shared_ptr<const Clues> Recorder::rememberedClues(uint32_t search) const {
  const Search &current = trace_.searches[search];
  uint32_t recalled = recall(current, trace_.patternOf(current));
  const Failure *failure = recalled == none ? nullptr : memo_->failureOf(recalled);
  return failure ? failure->clues : nullptr;
}

} // namespace filecheck
