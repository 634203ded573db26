#include "core/features/repair/section_repair.h"

#include "core/features/repair/dependent_failures.h"
#include "core/features/repair/section_walk.h"

#include <algorithm>
#include <ranges>

namespace filecheck::repairing {
namespace {

constexpr size_t fewFailures = 3;
constexpr int maxWalks = 4;

} // namespace

std::vector<TextEdit> repairSection(RepairContext &context, Section section, bool transcript,
                                    const std::stop_token &stop) {
  std::vector<uint32_t> lines = pairWithLines(context.searcher, context.environment, section, stop);
  size_t start = context.environment.mark();
  std::set<uint32_t> frozen;
  for (int attempt = 1;; ++attempt) {
    SectionWalk walk(context, section, transcript, lines, frozen);
    std::vector<TextEdit> edits = walk.run();
    if (transcript || edits.empty() || std::ranges::includes(frozen, walk.left()))
      return edits;
    frozen.merge(failuresDependingOn(context.searcher.trace(), section.directives, walk.left()));
    // Where most failures stay, the block is about other output, and its few similarities are
    // chance.
    if (attempt == maxWalks || walk.left().size() > std::max(edits.size(), fewFailures))
      std::ranges::copy(std::views::iota(section.directives.begin, section.directives.end),
                        std::inserter(frozen, frozen.end()));
    context.environment.undo(start);
  }
}

} // namespace filecheck::repairing
