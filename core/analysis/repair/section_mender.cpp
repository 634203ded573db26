#include "core/analysis/repair/section_mender.h"

#include "core/analysis/repair/entanglement.h"
#include "core/analysis/repair/section_walk.h"

#include <algorithm>
#include <ranges>

namespace filecheck::mending {
namespace {

constexpr size_t fewFailures = 3;
constexpr int maxWalks = 4;

} // namespace

std::vector<TextEdit> mendSection(Workbench &bench, Section section, bool transcript,
                                  const std::stop_token &stop) {
  std::vector<uint32_t> lines = pairWithLines(bench.probe, bench.environment, section, stop);
  size_t start = bench.environment.mark();
  std::set<uint32_t> frozen;
  for (int attempt = 1;; ++attempt) {
    SectionWalk walk(bench, section, transcript, lines, frozen);
    std::vector<TextEdit> edits = walk.run();
    if (transcript || edits.empty() || std::ranges::includes(frozen, walk.left()))
      return edits;
    frozen.merge(entangledWith(bench.probe.trace(), section.directives, walk.left()));
    // Where most failures stay, the block is about other output, and its few likenesses are chance.
    if (attempt == maxWalks || walk.left().size() > std::max(edits.size(), fewFailures))
      std::ranges::copy(std::views::iota(section.directives.begin, section.directives.end),
                        std::inserter(frozen, frozen.end()));
    bench.environment.undo(start);
  }
}

} // namespace filecheck::mending
