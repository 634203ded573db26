#include "core/features/repair/section_walk.h"

#include "core/edit/verifier.h"
#include "core/features/repair/similarity.h"

#include <algorithm>
#include <set>

namespace filecheck::repairing {
namespace {

constexpr size_t linesToReword = 6;

class DagGroupRepair {
public:
  DagGroupRepair(RepairContext &context, Patch &patch, DirectiveSpan group, Span likely)
      : context_(context), patch_(patch), trace_(context.searcher.trace()), group_(group),
        likely_(likely) {}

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
    for (Span range{likely_.begin, patch_.section.output.end};;) {
      std::optional<Hit> hit = context_.search(directive, range);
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
    Similarity similarity(pattern);
    std::vector<std::string_view> values = context_.environment.read(pattern);
    struct Candidate {
      double dissimilarity;
      uint32_t distance; ///< DAGs are mostly written in the order of the output.
      Span line;
      auto operator<=>(const Candidate &) const = default;
    };
    std::vector<Candidate> candidates;
    for (uint32_t line = trace_.lineOf(likely_.begin), last = trace_.lineOf(likely_.end);
         line <= last; ++line) {
      Span span = context_.searcher.line(line, likely_);
      double alike = busyLines_.contains(line)
                         ? 0
                         : similarity.ofText(trace_.slice(span), leastFreeSimilarity);
      if (alike > 0)
        alike = similarity.withValues(alike, trace_.slice(span), values);
      if (alike >= leastFreeSimilarity)
        candidates.push_back({1 - alike, line - lastLine_, span});
    }
    std::ranges::sort(candidates);
    candidates.resize(std::min(candidates.size(), linesToReword));

    std::optional<Rewording> best;
    for (const Candidate &candidate : candidates) {
      if (candidate.dissimilarity > candidates.front().dissimilarity)
        break;
      std::optional<Rewording> rewording = reword(context_, index, candidate.line).rewording;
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

  RepairContext &context_;
  Patch &patch_;
  const Trace &trace_;
  DirectiveSpan group_;
  Span likely_;
  std::vector<Span> taken_;
  std::set<uint32_t> busyLines_; ///< Those of the group's other DAGs.
  uint32_t lastLine_ = 0;
};

} // namespace

void repairDagGroup(RepairContext &context, Patch &patch, DirectiveSpan group, uint32_t likelyEnd) {
  DagGroupRepair(context, patch, group, {patch.cursor, std::max(patch.cursor, likelyEnd)}).run();
}

} // namespace filecheck::repairing
