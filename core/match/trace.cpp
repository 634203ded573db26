#include "core/match/trace.h"

#include <algorithm>

namespace filecheck {

std::optional<Span> Trace::spanOf(std::string_view value) const {
  std::string_view all = text().bytes();
  if (std::less()(value.data(), all.data()) || std::less()(all.data() + all.size(), value.data()))
    return std::nullopt;
  auto begin = static_cast<uint32_t>(value.data() - all.data());
  return Span{begin, begin + static_cast<uint32_t>(value.size())};
}

const Failure *Trace::failureOf(uint32_t search) const {
  auto found = std::ranges::lower_bound(failures, search, {}, &Failure::search);
  return found != failures.end() && found->search == search ? &*found : nullptr;
}

const Failure *Trace::failureOfDirective(uint32_t directive) const {
  if (failures.empty())
    return nullptr;
  for (uint32_t search = lastSearch[directive]; search != none; search = searches[search].earlier)
    if (const Failure *failure = failureOf(search))
      return failure;
  return nullptr;
}

} // namespace filecheck
