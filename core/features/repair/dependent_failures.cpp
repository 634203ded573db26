#include "core/features/repair/dependent_failures.h"

#include "core/edit/verifier.h"

#include <map>

namespace filecheck::repairing {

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

} // namespace filecheck::repairing
