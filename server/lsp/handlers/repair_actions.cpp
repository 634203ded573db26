#include "server/lsp/handlers/repair_actions.h"

#include "server/lsp/encoding/unicode.h"

#include <fmt/format.h>

namespace filecheck::lsp {

std::string honestTitle(std::string_view title, std::span<const ClassifiedChange> changes) {
  bool changesClaim = classOf(causesOf(changes)) == EditClass::Changed;
  return displayable(fmt::format("{}{}", title, changesClaim ? " (changes what it claims)" : ""));
}

Json previewedEdit(Places &places, const Snapshot &file, const Abilities &client,
                   const ClassifiedEdits &edits) {
  std::vector<TextEdit> plain;
  plain.reserve(edits.changes.size());
  for (const ClassifiedChange &change : edits.changes)
    plain.push_back(change.edit(file.text(), edits.after.document->text()));
  if (!client.has("workspace/workspaceEdit/documentChanges") ||
      !client.has("workspace/workspaceEdit/changeAnnotationSupport"))
    return places.workspaceEdit(plain);

  Json annotations = Json::object();
  LongList list;
  for (size_t at = 0; at < plain.size(); ++at) {
    Json edit = {{"range", places.range(plain[at].range)}, {"newText", plain[at].newText}};
    const std::vector<EditCause> &causes = edits.changes[at].causes;
    if (auto cause = std::ranges::find(causes, EditClass::Changed, &EditCause::kind);
        cause != causes.end()) {
      edit["annotationId"] = cause->id();
      annotations[cause->id()] = {{"label", displayable(cause->summary)},
                                  {"description", "changes what the test claims"},
                                  {"needsConfirmation", true}};
    }
    list.add(edit);
  }
  Json document = {{"textDocument", {{"uri", file.uri}, {"version", file.version}}},
                   {"edits", std::move(list).finish()}};
  return {{"documentChanges", Json::array({std::move(document)})},
          {"changeAnnotations", std::move(annotations)}};
}

std::optional<Json> repairAction(Query &query, const Checked &checked, std::string_view title,
                                 const std::function<std::vector<TextEdit>()> &edits) {
  // An action that is put off is known by its title, before anyone knows what it will do.
  std::string offer =
      fmt::format("{}{}", title, query.defersEdits() ? " (may change what it claims)" : "");
  std::vector<TextEdit> found;
  std::optional<Json> action = costlyAction(query, offer, [&] { return found = edits(); });
  if (found.empty())
    return action;
  ClassifiedEdits classified(checked.analysis, found, query.stop);
  (*action)["edit"] = previewedEdit(query.places, query.file, query.client, classified);
  if (!query.defersEdits())
    (*action)["title"] = honestTitle(title, classified.changes);
  return action;
}

} // namespace filecheck::lsp
