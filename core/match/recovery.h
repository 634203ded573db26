// Guesses what a failing directive meant, so that matching can go on past it.
//
// Each guess is tried on the directives that follow, and the one that lets most of them match
// wins. That is what tells a changed line from an inserted or a dropped one.
#pragma once

#include "core/match/label_block.h"
#include "core/match/recorder.h"

namespace filecheck {

struct DagMatch {
  Span match;
  uint32_t search = 0;
};

/// Each function fills in the failure's cause, and binds or loses the directive's variables.
class Recovery {
public:
  struct Guess {
    uint32_t cursor = 0;
    uint32_t search = none; ///< The search that stands for the directive's match, if any does.
    bool confirmed = false;
  };

  struct LabelGuess {
    uint32_t begin = 0; ///< Where the block after the label starts.
    bool found = false; ///< Otherwise that block has no place in the output.
  };

  explicit Recovery(Recorder &recorder) : recorder_(recorder), trace_(recorder.trace()) {}

  /// Each failure reads the whole output, so once many have, the rest look only this far around.
  std::optional<uint32_t> reach() const;

  /// May move the end of the block, if its label matched too soon.
  Guess guessOrdered(Failure &failure, LabelBlock &block);
  /// Also sets the end of the block before the label.
  LabelGuess guessLabel(Failure &failure, LabelBlock &block);
  void guessDag(Failure &failure, const LabelBlock &block, uint32_t groupBegin,
                std::span<const DagMatch> taken);

private:
  struct Candidate {
    Cause cause = Cause::Unknown;
    double plausibility = 0;
    uint32_t cursor = 0;
    std::optional<Span> match;
    std::vector<std::string_view> values;
    const Alignment *nearMiss = nullptr;
    uint32_t regionEnd = 0;
    bool confirmed = false;
  };

  void gatherClues(Failure &failure, Span nearMissRange, uint32_t blockBegin);
  std::optional<Span> find(uint32_t directive, Span range, std::vector<std::string_view> &values);
  std::optional<Span> find(uint32_t directive, Span range);
  void addNearMisses(const Failure &failure, uint32_t regionEnd,
                     std::vector<Candidate> &candidates);
  void addIntact(Cause cause, double plausibility, uint32_t directive, Span range,
                 uint32_t regionEnd, std::vector<Candidate> &candidates);
  std::optional<uint32_t> endOfLaterLabel(const LabelBlock &block, Span later);
  std::optional<Span> findLabelAfter(uint32_t label, Span range);
  const Candidate &choose(uint32_t directive, std::vector<Candidate> &candidates);
  double lookAhead(uint32_t directive, Candidate &candidate);
  /// How many of the next few directives agree with a candidate, and how many were tried.
  std::pair<double, uint32_t> agreement(uint32_t directive, const Candidate &candidate,
                                        Cause ofOthers);
  uint32_t adopt(Failure &failure, const Candidate &candidate);

  Recorder &recorder_;
  Trace &trace_;
};

} // namespace filecheck
