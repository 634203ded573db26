// Hover on variables and directives.
#include "core/features/navigation/hover.h"
#include "server/lsp/convert/markup.h"
#include "server/lsp/handlers/all.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

constexpr size_t maxHoverSections = 12;

void renderHeading(const std::string &title, const std::string &value, Markup &markup) {
  markup.paragraph().bold(title);
  if (value.find('\n') != std::string::npos)
    markup.codeBlock(value);
  else if (!value.empty())
    markup.text(" ").code(value);
}

void renderSource(const Hover::Section &section, Markup &markup, const Places &places) {
  markup.paragraph().text(section.caption);
  if (section.source) {
    uint32_t line = section.source->range.start.line;
    markup.text(section.caption.empty() ? "" : ", ")
        .link(fmt::format("output line {}", line + 1), places.outputUri(section.source->call),
              line);
  }
  if (!section.detail.empty())
    markup.text(section.source || !section.caption.empty() ? ": " : "").text(section.detail);
  if (!section.sourceLine.empty() && section.sourceLine != section.value)
    markup.codeBlock(section.sourceLine);
}

void renderDefinition(const Hover::Definition &definition, Markup &markup, const Query &query) {
  markup.paragraph()
      .text("Defined on ")
      .link(fmt::format("line {}", definition.line + 1), query.file.uri, definition.line);
  if (!definition.function.empty()) {
    markup.text(", ").bold("in another function").text(": ").code(definition.function);
    markup.text(", and not ").code(definition.functionOfUse);
  }
  markup.codeBlock(definition.text);
}

void renderSections(const Hover &hover, Markup &markup, const Query &query) {
  if (hover.sections.empty())
    markup.bold(hover.title);
  size_t shown = std::min(hover.sections.size(), maxHoverSections);
  for (size_t index = 0; index < shown; ++index) {
    const Hover::Section &section = hover.sections[index];
    if (index == 0 || section.value != hover.sections[index - 1].value)
      renderHeading(hover.title, section.value, markup);
    renderSource(section, markup, query.places);
    // A definition is shown once, after the last of the values that it gave.
    if (section.definition &&
        (index + 1 == shown || hover.sections[index + 1].definition != section.definition))
      renderDefinition(*section.definition, markup, query);
  }
  if (shown < hover.sections.size())
    markup.paragraph().text(fmt::format("And {} more.", hover.sections.size() - shown));
}

Json hoverAt(Query &query, const Checked &checked) {
  std::optional<Hover> found = hover(checked.analysis, query.position());
  if (!found)
    return nullptr;
  Markup markup(query.client.at("textDocument/hover/contentFormat"));
  renderSections(*found, markup, query);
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
