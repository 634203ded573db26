// Hover on variables and directives.
#include "core/analysis/hover.h"
#include "core/text/concat.h"
#include "server/lsp/convert/markup.h"
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

void renderSection(const Hover::Section &section, Markup &markup, const Places &places) {
  markup.paragraph().text(section.caption);
  if (!section.value.empty())
    markup.codeBlock(section.value);
  markup.paragraph().text(section.detail);
  if (section.source) {
    uint32_t line = section.source->range.start.line;
    markup.paragraph().link(concat("Output line ", line + 1),
                            places.outputUri(section.source->call), line);
  }
  if (!section.sourceLine.empty())
    markup.codeBlock(section.sourceLine);
}

Json hoverAt(Query &query, const Checked &checked) {
  std::optional<Hover> found = hover(checked.analysis, query.position());
  if (!found)
    return nullptr;
  Markup markup(query.client.at("textDocument/hover/contentFormat"));
  markup.bold(found->title);
  for (const Hover::Section &section : found->sections)
    renderSection(section, markup, query.places);
  for (const Hover::Link &link : found->links)
    markup.paragraph().link(link.text, query.file.uri, link.target.start.line);
  return {{"contents", markup.toJson()}, {"range", query.places.range(found->range)}};
}

} // namespace

void addHover(Features &features) {
  features.capabilities["hoverProvider"] = true;
  features.onChecked("textDocument/hover", hoverAt);
}

} // namespace filecheck::lsp
