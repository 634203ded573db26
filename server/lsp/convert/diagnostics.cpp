#include "server/lsp/convert/diagnostics.h"

#include "server/lsp/encoding/unicode.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace filecheck::lsp {
namespace {

constexpr int unnecessaryTag = 1;

Json relatedInformation(const Diagnostic &diagnostic, Places &places) {
  Json related = Json::array();
  auto add = [&](const auto &note) {
    Json &json = related.emplace_back();
    json["location"] = places.location(note.location);
    json["message"] = displayable(note.message);
  };
  std::ranges::for_each(diagnostic.notes, add);
  std::ranges::for_each(diagnostic.outputNotes, add);
  return related;
}

std::string messageWithNotes(const Diagnostic &diagnostic) {
  std::string message = diagnostic.message;
  for (const auto &[location, text] : diagnostic.notes)
    message += fmt::format("\n{}{}: {}", location.file.empty() ? "line " : location.file + ':',
                           location.range.start.line + 1, text);
  for (const auto &[location, text] : diagnostic.outputNotes)
    message += fmt::format("\noutput line {}: {}", location.range.start.line + 1, text);
  return message;
}

} // namespace

Json toJson(const Diagnostic &diagnostic, Places &places, const Abilities &client) {
  bool linksNotes = client.has("textDocument/publishDiagnostics/relatedInformation");
  Json json;
  json["range"] = places.range(diagnostic.range);
  json["severity"] = static_cast<int>(diagnostic.severity) + 1;
  json["code"] = diagnostic.code;
  json["source"] = "filecheck";
  json["message"] = displayable(linksNotes ? diagnostic.message : messageWithNotes(diagnostic));
  if (linksNotes && diagnostic.notes.size() + diagnostic.outputNotes.size() > 0)
    json["relatedInformation"] = relatedInformation(diagnostic, places);
  if (diagnostic.unnecessary &&
      client.knows("textDocument/publishDiagnostics/tagSupport", unnecessaryTag))
    json["tags"] = {unnecessaryTag};
  return json;
}

Json publication(const Snapshot &file, std::span<const Diagnostic> diagnostics,
                 const Abilities &client) {
  std::vector<const Diagnostic *> shown;
  shown.reserve(diagnostics.size());
  for (const Diagnostic &diagnostic : diagnostics)
    shown.push_back(&diagnostic);

  Diagnostic notice;
  if (shown.size() > maxPublishedDiagnostics) {
    std::ranges::stable_sort(shown, {}, &Diagnostic::severity);
    notice = {.range = shown[maxPublishedDiagnostics]->range,
              .severity = Severity::Information,
              .code = "too-many-diagnostics",
              .message = fmt::format("{} more diagnostics are not shown",
                                     shown.size() - maxPublishedDiagnostics)};
    shown.resize(maxPublishedDiagnostics);
    shown.push_back(&notice);
  }

  Places places(file, client);
  Json list = Json::array();
  for (const Diagnostic *diagnostic : shown)
    list.push_back(toJson(*diagnostic, places, client));
  return {{"uri", file.uri}, {"version", file.version}, {"diagnostics", std::move(list)}};
}

} // namespace filecheck::lsp
