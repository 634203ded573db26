#include "core/features/navigation/navigation.h"

#include "core/model/symbols.h"
#include "core/text/sorted.h"

namespace filecheck {
namespace {

/// A call that enables a prefix without spelling it stands in for the flag.
Location placeOf(const Document &document, const Enabler &enabler) {
  return enabler.location.value_or(document.calls()[enabler.call].location);
}

void appendDefinitions(const Document &document, size_t call, const Symbol &symbol,
                       std::vector<Location> &definitions) {
  const CheckFile &checks = document.checks(call);
  auto locate = [&](Site site) {
    return document.locate(call, site.pattern, site.in(checks).name);
  };
  uint32_t directive = checks.directiveAt(symbol.range.start);
  for (const Link &link : document.bindings(call).links) {
    bool nearby = link.use.pattern == directive || link.use.pattern >= checks.firstImplicitNot();
    if (nearby && link.reach != Link::Reach::NeverDefined &&
        locate(link.use) == Location{symbol.range})
      definitions.push_back(locate(link.definition).value_or(document.calls()[call].location));
  }
}

} // namespace

std::vector<Location> findDefinitions(const Document &document, Position position) {
  std::optional<Symbol> symbol = symbolAt(document, position);
  std::vector<Location> definitions;
  if (!symbol)
    return definitions;
  if (symbol->variable) {
    for (size_t call = 0; call < document.calls().size(); ++call)
      appendDefinitions(document, call, *symbol, definitions);
    // A definition leads to itself, and editors then show its references.
    if (definitions.empty())
      for (const Occurrence &occurrence : occurrencesOf(document, *symbol))
        if (occurrence.defines && occurrence.location == Location{symbol->range})
          definitions.push_back(*occurrence.location);
  } else {
    for (const Enabler &enabler : enablersOf(document, symbol->name))
      definitions.push_back(placeOf(document, enabler));
  }
  sortAndDeduplicate(definitions);
  return definitions;
}

std::vector<Reference> findReferences(const Document &document, Position position) {
  std::optional<Symbol> symbol = symbolAt(document, position);
  std::vector<Reference> references;
  if (!symbol)
    return references;
  if (symbol->variable) {
    for (const Occurrence &occurrence : occurrencesOf(document, *symbol))
      if (occurrence.location)
        references.push_back({*occurrence.location, occurrence.defines});
  } else {
    for (Range range : prefixRanges(document, symbol->name))
      references.push_back({{range}});
    for (const Enabler &enabler : enablersOf(document, symbol->name))
      if (enabler.location)
        references.push_back({*enabler.location, true});
  }
  sortAndDeduplicate(references);
  return references;
}

} // namespace filecheck
