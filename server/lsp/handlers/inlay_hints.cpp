// Inlay hints with the value of each capture.
#include "core/features/views/views.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

Json inlayHintsIn(Query &query, const Checked &checked) {
  Range range = query.range();
  LongList hints;
  for (const InlayHint &hint : inlayHints(checked.analysis, range.start.line, range.end.line + 1)) {
    if (!range.touches(hint.position))
      continue;
    Json entry;
    entry["position"] = toJson(hint.position, query.file.text());
    entry["label"] = displayable(hint.label);
    entry["paddingLeft"] = true;
    hints.add(entry);
  }
  return std::move(hints).finish();
}

} // namespace

void addInlayHints(Features &features) {
  features.capabilities["inlayHintProvider"] = true;
  features.onChecked("textDocument/inlayHint", inlayHintsIn);
}

} // namespace filecheck::lsp
