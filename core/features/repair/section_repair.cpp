// Next to a failure that cannot be repaired, what looks like a changed token is often something
// else. So a section is walked again, with the failures that depend on such a one left alone.
#include "core/edit/verifier.h"
#include "core/features/repair/section_walk.h"

#include <algorithm>
#include <ranges>

namespace filecheck::repairing {
namespace {

constexpr size_t fewFailures = 3;
constexpr int maxWalks = 4;

/// `left`, and the failing directives of `block` that border on one of them or share a variable
/// with one, and so on.
std::set<uint32_t> failuresDependingOn(const Trace &recovered, DirectiveSpan block,
                                       std::set<uint32_t> left) {
  std::multimap<uint32_t, uint32_t> links;
  std::map<VariableId, uint32_t> definers;
  for (uint32_t index = block.begin; index < block.end; ++index) {
    auto link = [&](uint32_t other) {
      links.emplace(index, other);
      links.emplace(other, index);
    };
    if (index > block.begin)
      link(index - 1);
    for (const Mention &mention : recovered.checks->pattern(index).mentions) {
      if (mention.defines())
        definers[mention.variable] = index;
      else if (auto definer = definers.find(mention.variable); definer != definers.end())
        link(definer->second);
    }
  }
  for (std::vector<uint32_t> work(left.begin(), left.end()); !work.empty();) {
    auto [link, end] = links.equal_range(work.back());
    for (work.pop_back(); link != end; ++link)
      if (!passes(recovered, link->second) && left.insert(link->second).second)
        work.push_back(link->second);
  }
  return left;
}

} // namespace

std::vector<TextEdit> repairSection(RepairContext &context, Section section,
                                    const std::stop_token &stop) {
  std::vector<uint32_t> lines = pairWithLines(context.searcher, context.environment, section, stop);
  size_t start = context.environment.mark();
  std::set<uint32_t> frozen;
  for (int attempt = 1;; ++attempt) {
    SectionWalk walk(context, section, lines, frozen);
    std::vector<TextEdit> edits = walk.run();
    if (context.generated || edits.empty() || std::ranges::includes(frozen, walk.left()))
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
