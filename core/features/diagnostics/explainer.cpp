#include "core/features/diagnostics/explainer.h"

#include "core/model/wording.h"
#include "core/text/characters.h"

#include <fmt/format.h>

namespace filecheck {

Location Explainer::locate(const Search &other, Span part) const {
  return document.locate(call, other.directive, part).value_or(document.calls()[call].location);
}

Location Explainer::locate(const Search &other) const {
  const Directive *source = trace.directiveOf(other);
  if (source && source->pattern->text.empty())
    return {source->headRange()};
  return locate(other, {0, static_cast<uint32_t>(trace.patternOf(other).text.size())});
}

std::string Explainer::nameOf(const Search &other) const {
  const Directive *source = trace.directiveOf(other);
  return source ? fmt::format("line {}", source->line + 1) : "`--implicit-check-not`";
}

void Explainer::note(Location location, std::string message) {
  result.diagnostic.notes.push_back({std::move(location), std::move(message)});
}

void Explainer::noteOutput(Span span, std::string message) {
  result.diagnostic.outputNotes.push_back({{call, trace.originalRange(span)}, std::move(message)});
}

void Explainer::showOutput(Span span, std::string message) {
  uint32_t line = trace.lineOf(span.begin);
  std::string_view text = trim(trace.text().line(line));
  result.evidence = fmt::format("output line {}{}", line + 1,
                                text.empty() ? " is empty" : fmt::format(": {}", quote(text)));
  noteOutput(span, std::move(message));
}

} // namespace filecheck
