#include "core/model/symbols.h"

#include "core/text/sorted.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace filecheck {
namespace {

bool isAt(const std::optional<Location> &location, Position position) {
  return location && location->file.empty() && location->range.touches(position);
}

Range prefixRange(const CheckFile &checks, const Directive &directive) {
  auto size = static_cast<uint32_t>(checks.prefixOf(directive).size());
  return onLine(directive.line, {directive.column, directive.column + size});
}

std::optional<Symbol> variableAt(const Document &document, size_t call, uint32_t index,
                                 Position position) {
  const Pattern &pattern = document.checks(call).pattern(index);
  for (const Mention &mention : pattern.mentions)
    if (auto location = document.locate(call, index, mention.name); isAt(location, position))
      return Symbol{location->range, pattern.nameOf(mention), mention.variable};
  return std::nullopt;
}

std::optional<Symbol> symbolInCall(const Document &document, size_t call, Position position) {
  const CheckFile &checks = document.checks(call);
  if (uint32_t index = checks.directiveAt(position); index != none) {
    const Directive &directive = checks.directives[index];
    if (Range range = prefixRange(checks, directive); range.touches(position))
      return Symbol{range, checks.prefixOf(directive)};
    return variableAt(document, call, index, position);
  }
  for (const FlagValue &prefix : document.calls()[call].flags().prefixes)
    if (auto location = document.calls()[call].locate(prefix); isAt(location, position))
      return Symbol{location->range, prefix.text};
  uint32_t end = checks.firstPredefinition() + checks.predefinitions.size();
  for (uint32_t index = checks.firstImplicitNot(); index < end; ++index)
    if (auto symbol = variableAt(document, call, index, position))
      return symbol;
  return std::nullopt;
}

class Groups {
public:
  explicit Groups(size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  size_t find(size_t member) {
    while (parents_[member] != member)
      member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(size_t a, size_t b) { parents_[find(a)] = find(b); }

private:
  std::vector<size_t> parents_;
};

} // namespace

std::optional<Symbol> symbolAt(const Document &document, Position position) {
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (auto symbol = symbolInCall(document, call, position))
      return symbol;
  return std::nullopt;
}

std::vector<Occurrence> occurrencesOf(const Document &document, const Symbol &symbol) {
  // Every mention of the name, ordered by call and site.
  std::vector<Occurrence> all;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    uint32_t end = checks.firstPredefinition() + checks.predefinitions.size();
    for (uint32_t index = 0; index < end; ++index) {
      const std::vector<Mention> &mentions = checks.pattern(index).mentions;
      for (uint32_t at = 0; at < mentions.size(); ++at)
        if (mentions[at].variable == symbol.variable)
          all.push_back({call,
                         {index, at},
                         document.locate(call, index, mentions[at].name),
                         mentions[at].defines()});
    }
  }

  Groups groups(all.size());
  std::map<Location, size_t> byLocation;
  for (size_t index = 0; index < all.size(); ++index)
    if (all[index].location)
      groups.join(index, byLocation.try_emplace(*all[index].location, index).first->second);
  auto key = [](const Occurrence &occurrence) {
    return std::pair(occurrence.call, occurrence.site);
  };
  for (size_t call = 0; call < document.calls().size(); ++call) {
    auto indexOf = [&](Site site) {
      return std::ranges::lower_bound(all, std::pair(call, site), {}, key) - all.begin();
    };
    for (const Link &link : document.bindings(call).links)
      if (link.reach != Link::Reach::NeverDefined &&
          link.use.in(document.checks(call)).variable == symbol.variable)
        groups.join(indexOf(link.use), indexOf(link.definition));
  }

  size_t group = groups.find(byLocation.at({symbol.range}));
  std::vector<Occurrence> occurrences;
  for (size_t index = 0; index < all.size(); ++index)
    if (groups.find(index) == group)
      occurrences.push_back(std::move(all[index]));
  return occurrences;
}

std::vector<Enabler> enablersOf(const Document &document, std::string_view prefix) {
  std::vector<Enabler> enablers;
  for (size_t index = 0; index < document.calls().size(); ++index) {
    const Call &call = document.calls()[index];
    for (size_t flag = 0; flag < call.flags().prefixes.size(); ++flag)
      if (const FlagValue &value = call.flags().prefixes[flag]; value.text == prefix)
        enablers.push_back({index, flag, call.locate(value)});
  }
  return enablers;
}

std::vector<Range> prefixRanges(const Document &document, std::string_view prefix) {
  std::vector<Range> ranges;
  for (const Enabler &enabler : enablersOf(document, prefix)) {
    if (document.firstCallLike(enabler.call) != enabler.call)
      continue;
    const CheckFile &checks = document.checks(enabler.call);
    for (const Directive &directive : checks.directives)
      if (directive.prefix == enabler.flag)
        ranges.push_back(prefixRange(checks, directive));
  }
  sortAndDeduplicate(ranges);
  return ranges;
}

} // namespace filecheck
