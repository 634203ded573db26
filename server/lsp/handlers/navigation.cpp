// Definition, references and highlights of variables and prefixes.
#include "core/features/navigation/navigation.h"
#include "core/features/navigation/value_links.h"
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

constexpr int readHighlight = 2;
constexpr int writeHighlight = 3;

// A list stays null until something is added, which leaves the place to other servers.
Json definitionsAt(Query &query) {
  Json locations;
  for (const Location &location : findDefinitions(query.document(), query.position()))
    locations.push_back(query.places.location(location));
  return locations;
}

Json referencesAt(Query &query, const Checked &checked) {
  bool withDefinitions = member(query.params, "context/includeDeclaration") != false;
  std::vector<Reference> references = findReferences(query.document(), query.position());
  if (references.empty())
    references = findValueReferences(checked.analysis, query.position());
  LongList locations;
  for (const Reference &reference : references)
    if (withDefinitions || !reference.isDefinition)
      locations.add(query.places.location(reference.location));
  return std::move(locations).finish();
}

Json highlightsAt(Query &query) {
  LongList highlights;
  for (const Reference &reference : findReferences(query.document(), query.position()))
    if (reference.location.file.empty())
      highlights.add({{"range", query.places.range(reference.location.range)},
                      {"kind", reference.isDefinition ? writeHighlight : readHighlight}});
  return std::move(highlights).finish();
}

} // namespace

void addNavigation(Features &features) {
  features.capabilities["definitionProvider"] = true;
  features.capabilities["referencesProvider"] = true;
  features.capabilities["documentHighlightProvider"] = true;
  features.onDocument("textDocument/definition", definitionsAt);
  features.onChecked("textDocument/references", referencesAt);
  features.onDocument("textDocument/documentHighlight", highlightsAt);
}

} // namespace filecheck::lsp
