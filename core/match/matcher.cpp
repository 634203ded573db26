// FileCheck's algorithm. Labels cut the output into blocks, and in each a cursor moves forwards:
//
//   CHECK-LABEL: @f    1. ends the block before, and matches again as its last directive
//   CHECK-DAG: a       3. a group matches anywhere after the cursor, without overlaps
//   CHECK-NOT: b       5. is searched last, in the gap between the matches around it
//   CHECK: c           4. takes the first match after the group; NEXT and SAME then count line ends
//   CHECK-LABEL: @g    2. is found before steps 3 to 5, and bounds them
//
// A failure ends its block. With `recover`, Recovery guesses where the directive belonged and the
// block goes on; a directive that fails only because of such a guess is skipped, not blamed.
#include "core/match/matcher.h"

#include "core/match/recovery.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

// Functions that return bool tell whether the block goes on, which with recovery it always does.
class Matcher {
public:
  Matcher(Recorder &recorder, const MatchOptions &options)
      : recorder_(recorder), trace_(recorder.trace()), checks_(*trace_.checks),
        directives_(checks_.directives), output_(trace_.text().bytes()), options_(options),
        recovery_(recorder) {}

  void run() {
    for (uint32_t first = 0; first <= directives_.size() && !stopped(); first = block_.label + 1) {
      bool hasPlace = next_.found;
      enterBlock(first);
      if (block_.label < directives_.size() && !findLabel())
        return;
      if (first > 0 && checks_.flags.enableVarScope)
        recorder_.variables().clearLocals();
      if (hasPlace)
        matchBlock();
      else
        loseDefinitions();
      if (block_.labelSearch != none)
        next_.begin = block_.region.end;
    }
  }

private:
  bool stopped() {
    trace_.complete &= !options_.stop.stop_requested();
    return !trace_.complete;
  }

  void enterBlock(uint32_t first) {
    block_ = {first, first, {next_.begin, static_cast<uint32_t>(output_.size())}};
    while (block_.label < directives_.size() && directives_[block_.label].kind != Kind::Label)
      ++block_.label;
    cursor_ = block_.region.begin;
    previous_ = lastLabel_;
    unsure_ = lastLabel_ != none && recorder_[lastLabel_].outcome != Outcome::Matched;
    chainLost_ = false;
  }

  /// Ends the block at its label, or where recovery takes that to be.
  bool findLabel() {
    lastLabel_ = recorder_.search(block_.label, block_.region);
    if (recorder_[lastLabel_].outcome == Outcome::Matched) {
      block_.labelSearch = lastLabel_;
      block_.region.end = recorder_[lastLabel_].match.end;
      next_.found = true;
      return true;
    }
    Failure failure = describe(lastLabel_);
    if (options_.recover)
      next_ = recovery_.guessLabel(failure, block_);
    if (options_.recover && next_.found)
      lastLabel_ = trace_.searches.size() - 1;
    return report(std::move(failure));
  }

  void loseDefinitions() {
    for (uint32_t index = block_.first; index < block_.label; ++index)
      recorder_.variables().lose(*directives_[index].pattern, previous_);
  }

  void matchBlock() {
    for (uint32_t index = block_.first; !stopped() && matchUnordered(index); ++index) {
      if (index == directives_.size())
        checkNots({cursor_, block_.region.end}, none);
      bool endsWithoutLabel = index == block_.label && block_.labelSearch == none;
      if (endsWithoutLabel || !matchOrdered(index) || index == block_.label)
        return;
    }
  }

  /// Matches the DAGs and gathers the NOTs from `index` on, and leaves it at the next ordered one.
  bool matchUnordered(uint32_t &index) {
    nots_.resize(checks_.implicitNots.size());
    std::iota(nots_.begin(), nots_.end(), checks_.firstImplicitNot());
    while (index < block_.label && !directives_[index].isOrdered()) {
      if (directives_[index].kind == Kind::Not)
        nots_.push_back(index++);
      else if (!matchDagGroup(index))
        return false;
    }
    return true;
  }

  /// A NEXT or SAME that is not near its line fails anyway, so recovery need not look further.
  uint32_t endOfSearch(const Directive &directive) {
    std::optional<uint32_t> reach = options_.recover ? recovery_.reach() : std::nullopt;
    if (!reach || !directive.isTiedToLine())
      return block_.region.end;
    // The limit moves in steps, since finding it costs more than most searches.
    if (uint32_t step = (cursor_ / stepBytes + 1) * stepBytes; step != nearby_.begin) {
      const Text &text = trace_.text();
      uint32_t far = text.lineStart(trace_.lineOf(step) + 2) + *reach;
      nearby_ = {step, text.lineStart(trace_.lineOf(far) + 1)};
    }
    return std::min(block_.region.end, nearby_.end);
  }

  bool matchOrdered(uint32_t index) {
    const Directive &directive = directives_[index];
    uint32_t first = none;
    uint32_t last = none;
    for (uint32_t count = 0, from = cursor_; count < directive.count; ++count) {
      last = recorder_.search(index, {from, endOfSearch(directive)});
      const Search &search = recorder_[last];
      if (search.outcome != Outcome::Matched)
        return failOrdered(last);
      first = std::min(first, last);
      // An empty match would be found again and again, and a count can be two billion.
      if (std::exchange(from, search.match.end) == search.match.end &&
          directive.pattern->mentions.empty())
        break;
      if (count > maxRepeats + output_.size()) {
        recorder_[last].outcome = Outcome::TooExpensive;
        return failOrdered(last);
      }
    }
    assert(cursor_ <= recorder_[first].match.begin);
    Span gap{cursor_, recorder_[first].match.begin};
    if (!isOnRequiredLine(directive, output_.substr(gap.begin, gap.size()))) {
      recorder_[first].outcome = Outcome::WrongLine;
      return failOrdered(first);
    }
    if (!checkNots(gap, first))
      return false;
    cursor_ = recorder_[last].match.end;
    previous_ = last;
    unsure_ = chainLost_ = false;
    return true;
  }

  bool failOrdered(uint32_t search) {
    Failure failure = describe(search);
    if (!options_.recover)
      return report(std::move(failure));
    Recovery::Guess guess = recovery_.guessOrdered(failure, block_);
    bool tied = directives_[recorder_[search].directive].isTiedToLine();
    Outcome &outcome = recorder_[search].outcome;
    bool onlyOffTheGuess =
        unsure_ && outcome == Outcome::WrongLine && failure.cause == Cause::Displaced;
    bool tiedToNothing = chainLost_ && guess.search == none;
    bool passedByGuess = failure.cause == Cause::Earlier && previous_ != none &&
                         recorder_[previous_].outcome == Outcome::Assumed;
    if (onlyOffTheGuess)
      outcome = Outcome::Matched;
    else if (tied && outcome != Outcome::Undefined && (tiedToNothing || passedByGuess))
      outcome = Outcome::Skipped;
    report(std::move(failure));

    uint32_t gapBegin = cursor_;
    chainLost_ = guess.search == none && (chainLost_ || !tied);
    cursor_ = chainLost_ ? cursor_ : guess.cursor;
    unsure_ = !guess.confirmed;
    previous_ = guess.search == none ? previous_ : guess.search;
    if (guess.confirmed && guess.search != none && recorder_[guess.search].match.begin >= gapBegin)
      checkNots({gapBegin, recorder_[guess.search].match.begin}, guess.search);
    return true;
  }

  // Leaves `index` after the group.
  bool matchDagGroup(uint32_t &index) {
    taken_.clear();
    for (; index < block_.label && directives_[index].kind == Kind::Dag && !stopped(); ++index) {
      uint32_t search = searchDag(index);
      if (recorder_[search].outcome == Outcome::Matched)
        continue;
      Failure failure = describe(search);
      if (options_.recover)
        recovery_.guessDag(failure, block_, cursor_, taken_);
      unsure_ = true;
      if (!report(std::move(failure)))
        return false;
    }
    if (taken_.empty())
      return !stopped();
    if (!checkNots({cursor_, taken_.front().match.begin}, taken_.front().search))
      return false;
    nots_.clear();
    chainLost_ = false;
    cursor_ = taken_.back().match.end;
    previous_ = taken_.back().search;
    return !stopped();
  }

  uint32_t searchDag(uint32_t index) {
    auto next = taken_.begin();
    for (uint32_t from = cursor_;; from = (next++)->match.end) {
      uint32_t search = recorder_.search(index, {from, block_.region.end});
      if (recorder_[search].outcome != Outcome::Matched)
        return search;
      Span match = recorder_[search].match;
      if (checks_.flags.allowDagOverlap) {
        widenTaken({match, search});
        return search;
      }
      next = std::partition_point(next, taken_.end(), [&](const DagMatch &other) {
        return other.match.end <= match.begin;
      });
      if (next == taken_.end() || next->match.begin >= match.end) {
        taken_.insert(next, {match, search});
        return search;
      }
      // One overlap explains a failure. Keeping them all would be quadratic.
      recorder_[search].outcome = Outcome::Overlapped;
      if (recorder_[search].earlier != none)
        recorder_.retract();
    }
  }

  /// When matches may overlap, only the first start and the last end matter.
  void widenTaken(const DagMatch &match) {
    if (taken_.empty())
      taken_.assign(2, match);
    if (match.match.begin < taken_.front().match.begin)
      taken_.front() = match;
    if (match.match.end > taken_.back().match.end)
      taken_.back() = match;
  }

  bool checkNots(Span gap, uint32_t next) {
    bool goOn = true;
    for (uint32_t index : nots_) {
      uint32_t search = recorder_.search(index, gap);
      Outcome &outcome = recorder_[search].outcome;
      if (outcome == Outcome::NotFound) {
        outcome = Outcome::Absent;
        if (index >= directives_.size())
          recorder_.retract();
        continue;
      }
      // After a guess the gap may hold the very line that a failed directive was meant to cover.
      if (outcome == Outcome::Matched)
        outcome = unsure_ ? Outcome::Skipped : Outcome::Excluded;
      Failure failure = describe(search);
      failure.next = next;
      goOn = report(std::move(failure));
    }
    return goOn;
  }

  Failure describe(uint32_t search) {
    Failure failure{search, previous_, block_.labelSearch};
    bool hasLost = false;
    bool hasUndefined = false;
    for (const Mention &mention : trace_.patternOf(recorder_[search]).mentions) {
      const Variables::Entry &entry = recorder_.variables()[mention.variable];
      failure.definers.push_back(entry.definer < search ? entry.definer : none);
      if (mention.role == Mention::Role::Use && !entry.value.data())
        (entry.isLost() ? hasLost : hasUndefined) = true;
    }
    if (recorder_[search].outcome == Outcome::Undefined && hasLost && !hasUndefined)
      recorder_[search].outcome = Outcome::Skipped;
    return failure;
  }

  bool report(Failure failure) {
    if (recorder_[failure.search].outcome >= Outcome::NotFound)
      trace_.failures.push_back(std::move(failure));
    return options_.recover;
  }

  static constexpr size_t maxRepeats = 100'000;
  static constexpr uint32_t stepBytes = 1024;

  Recorder &recorder_;
  Trace &trace_;
  const CheckFile &checks_;
  const std::vector<Directive> &directives_;
  std::string_view output_;
  const MatchOptions &options_;
  Recovery recovery_;

  LabelBlock block_;
  Recovery::LabelGuess next_{.begin = 0, .found = true}; ///< Where the block after it starts.
  uint32_t lastLabel_ = none;                            ///< The search for the latest label.
  uint32_t cursor_ = 0;
  uint32_t previous_ = none; ///< The search whose match the cursor follows.
  bool unsure_ = false;      ///< The cursor is a guess that no match has confirmed yet.
  bool chainLost_ = false;   ///< The first line of this chain of NEXT and SAME lines was not found.
  Span nearby_;              ///< From the step that the cursor is before, to its limit.
  std::vector<uint32_t> nots_;
  std::vector<DagMatch> taken_; ///< In the order of the output.
};

} // namespace

Trace match(std::shared_ptr<const CheckFile> checks, std::shared_ptr<const Output> output,
            const MatchOptions &options) {
  Recorder recorder(std::move(checks), std::move(output), options.memo);
  Matcher(recorder, options).run();
  return std::move(recorder.trace());
}

} // namespace filecheck
