#include "core/features/views/views.h"

#include "core/match/pattern_searcher.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/sorted.h"

#include <map>

namespace filecheck {
namespace {

using ValuesByPlace = std::map<Position, std::vector<std::string>>;

void addValues(const Trace &trace, const Search &search, ValuesByPlace &places) {
  const Directive &directive = *trace.directiveOf(search);
  const Pattern &pattern = *directive.pattern;
  std::span<const std::string_view> values = trace.valuesOf(search);
  auto add = [&](uint32_t piece, std::string_view value) {
    appendIfNew(places[directive.rangeOf(pattern.pieces[piece].span).end], std::string(value));
  };
  for (size_t index = 0; index < values.size(); ++index)
    if (pattern.mentions[index].defines() && values[index].data())
      add(pattern.mentions[index].piece, values[index]);
  if (pattern.numbers.empty())
    return;
  auto results = evaluateNumbers(*trace.checks, search.directive, values);
  for (size_t index = 0; index < results.size(); ++index)
    if (const std::optional<std::string> &result = results[index];
        result && pattern.numbers[index].expression.size() > 1)
      add(pattern.numbers[index].piece, *result);
}

} // namespace

std::vector<InlayHint> inlayHints(const Analysis &analysis, uint32_t firstLine, uint32_t endLine) {
  ValuesByPlace places;
  for (const CallResult &result : analysis.results) {
    if (!result.recovered)
      continue;
    const Trace &trace = *result.recovered;
    for (uint32_t index = trace.checks->firstFrom(firstLine),
                  end = trace.checks->firstFrom(endLine);
         index < end; ++index)
      if (const Search *search = placeOf(trace, index);
          search && search->outcome == Outcome::Matched)
        addValues(trace, *search, places);
  }
  std::vector<InlayHint> hints;
  hints.reserve(places.size());
  for (const auto &[position, values] : places)
    hints.push_back({position, listValues(values)});
  return hints;
}

} // namespace filecheck
