// Rename of variables and prefixes.
#include "core/features/rename/rename.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/snapshot/saved_text.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

using TextsByPath = std::map<std::string, std::shared_ptr<const Text>>;

std::string_view visibleLine(const Text &text, uint32_t number) {
  std::string_view line = text.line(number);
  return line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

// Other tests were read from disk, and the editor would apply the edits to what they have become.
void requireUnchanged(const Location &place, Places &places, TextsByPath &current) {
  std::shared_ptr<const Text> &text = current[place.file];
  if (!text)
    text = savedText(place.file);
  uint32_t line = place.range.start.line;
  if (visibleLine(*text, line) != visibleLine(places.textOf(place.file), line))
    throw RpcError(ErrorCode::RequestFailed,
                   fmt::format("The RUN lines of {} have changed. Save it first.", place.file));
}

Json renameAt(Query &query, TextsByPath openTexts) {
  std::optional<RenameResult> result =
      rename(query.document(), query.position(), query.params.at("newName").get<std::string>());
  if (!result)
    return nullptr;
  if (!result->refusal.empty())
    throw RpcError(ErrorCode::RequestFailed, result->refusal);
  for (const FileEdit &edit : result->edits)
    if (!edit.location.file.empty())
      requireUnchanged(edit.location, query.places, openTexts);
  return query.places.workspaceEdit(result->edits);
}

void startRename(Workspace &workspace, const Json &params, const Reply &reply) {
  OpenTest *test = testOf(workspace, params);
  if (!test)
    return reply(nullptr);
  TextsByPath openTexts;
  for (const auto &[uri, other] : workspace.tests())
    openTexts[other->test().path] = other->test().text;
  answer(workspace, *test, params, reply,
         [openTexts](Query &query) { return renameAt(query, openTexts); });
}

Json prepareRenameAt(Query &query) {
  std::optional<Range> range = prepareRename(query.document(), query.position());
  return range ? query.places.range(*range) : Json();
}

} // namespace

void addRename(Features &features) {
  bool prepares = features.client.has("textDocument/rename/prepareSupport");
  features.capabilities["renameProvider"] = prepares ? Json{{"prepareProvider", true}} : Json(true);
  features.onRequest("textDocument/rename", startRename);
  features.onDocument("textDocument/prepareRename", prepareRenameAt);
}

} // namespace filecheck::lsp
