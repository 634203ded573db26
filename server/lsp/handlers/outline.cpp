// Document symbols: the RUN lines and the labels.
#include "core/features/views/views.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

constexpr int methodSymbol = 6;
constexpr int functionSymbol = 12;
constexpr int eventSymbol = 24;

Json documentSymbols(Query &query) {
  bool takesTrees =
      query.client.has("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport");
  // Every client knows the kinds of the protocol's first version, which end at 18.
  bool knowsEvents = query.client.knows("textDocument/documentSymbol/symbolKind", eventSymbol);
  int commandSymbol = knowsEvents ? eventSymbol : methodSymbol;
  Json symbols;
  for (const OutlineEntry &entry : outline(query.document(), *query.file.test.script)) {
    Json &symbol = symbols.emplace_back();
    symbol["name"] = displayable(entry.name);
    symbol["kind"] = entry.kind == OutlineEntry::Kind::Label ? functionSymbol : commandSymbol;
    symbol[takesTrees ? "detail" : "containerName"] = entry.detail;
    if (takesTrees) {
      symbol["range"] = query.places.range(entry.range);
      symbol["selectionRange"] = query.places.range(entry.selection);
    } else {
      symbol["location"] = query.places.location(Location{entry.range});
    }
  }
  return symbols;
}

} // namespace

void addOutline(Features &features) {
  features.capabilities["documentSymbolProvider"]["label"] = "FileCheck";
  features.onDocument("textDocument/documentSymbol", documentSymbols);
}

} // namespace filecheck::lsp
