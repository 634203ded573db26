#include "core/analysis/repair/dag_groups.h"

#include "core/analysis/repair/likeness.h"
#include "core/analysis/repair/trial.h"

#include <algorithm>
#include <set>

namespace filecheck::mending {
namespace {

constexpr size_t linesToReword = 6;

class DagMender {
public:
  DagMender(Workbench &bench, Patch &patch, Span group, Span likely, uint32_t end,
            RewordOptions options)
      : bench_(bench), patch_(patch), trace_(bench.probe.trace()), group_(group), likely_(likely),
        end_(end), options_(options) {}

  void run() {
    for (uint32_t index = group_.begin; index < group_.end; ++index)
      if (passes(trace_, index))
        busyLines_.insert(trace_.lineOf(placeOf(trace_, index)->match.begin));
    uint32_t furthest = likely_.begin;
    for (uint32_t index = group_.begin; index < group_.end; ++index) {
      const Directive &directive = trace_.checks->directives[index];
      std::optional<Hit> hit = findFree(directive);
      // A match past the directives that follow is chance, if a line before them is nearly it.
      std::optional<Rewording> rewording;
      if (!hit || hit->match.end > likely_.end)
        rewording = findRewording(index);
      if (rewording && patch_.change(index, *rewording)) {
        hit = rewording->hit;
      } else if (hit) {
        patch_.keep(directive, *hit);
      } else {
        patch_.leave(index);
        continue;
      }
      taken_.push_back(hit->match);
      lastLine_ = trace_.lineOf(hit->match.begin);
      busyLines_.insert(lastLine_);
      furthest = std::max(furthest, hit->match.end);
    }
    patch_.cursor = furthest;
  }

private:
  std::optional<Hit> findFree(const Directive &directive) {
    for (Span range{likely_.begin, end_};;) {
      std::optional<Hit> hit = bench_.search(directive, range);
      auto overlap = std::ranges::find_if(taken_, [&](Span other) {
        return hit && other.begin < hit->match.end && hit->match.begin < other.end;
      });
      if (overlap == taken_.end() || trace_.checks->flags.allowDagOverlap)
        return hit;
      range.begin = overlap->end;
    }
  }

  std::optional<Rewording> findRewording(uint32_t index) {
    const Pattern &pattern = trace_.checks->pattern(index);
    Likeness likeness(pattern);
    std::vector<std::string_view> values = bench_.environment.read(pattern);
    struct Candidate {
      double unlikeness;
      uint32_t distance; ///< DAGs are mostly written in the order of the output.
      Span line;
      auto operator<=>(const Candidate &) const = default;
    };
    std::vector<Candidate> candidates;
    for (uint32_t line = trace_.lineOf(likely_.begin), last = trace_.lineOf(likely_.end);
         line <= last; ++line) {
      Span span = bench_.probe.line(line);
      span = {std::max(span.begin, likely_.begin), std::min(span.end, likely_.end)};
      double alike =
          busyLines_.contains(line) ? 0 : likeness.ofText(trace_.slice(span), leastFreeLikeness);
      if (alike > 0)
        alike = likeness.withValues(alike, trace_.slice(span), values);
      if (alike >= leastFreeLikeness)
        candidates.push_back({1 - alike, line - lastLine_, span});
    }
    std::ranges::sort(candidates);
    candidates.resize(std::min(candidates.size(), linesToReword));

    std::optional<Rewording> best;
    for (const Candidate &candidate : candidates) {
      if (candidate.unlikeness > candidates.front().unlikeness)
        break;
      std::optional<Rewording> rewording =
          reword(bench_, index, candidate.line, options_).rewording;
      if (rewording && (!best || sizeOfChange(*rewording) < sizeOfChange(*best)))
        best = std::move(rewording);
    }
    return best;
  }

  static size_t sizeOfChange(const Rewording &rewording) {
    size_t size = 0;
    for (Span text : rewording.changed)
      size += 1 + text.size();
    return size;
  }

  Workbench &bench_;
  Patch &patch_;
  const Trace &trace_;
  Span group_;
  Span likely_;
  uint32_t end_;
  RewordOptions options_;
  std::vector<Span> taken_;
  std::set<uint32_t> busyLines_; ///< Those of the group's other DAGs.
  uint32_t lastLine_ = 0;
};

} // namespace

void mendDagGroup(Workbench &bench, Patch &patch, Span group, uint32_t likelyEnd, uint32_t end,
                  RewordOptions options) {
  DagMender(bench, patch, group, {patch.cursor, std::max(patch.cursor, likelyEnd)}, end, options)
      .run();
}

} // namespace filecheck::mending
