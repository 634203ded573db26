// Rename of variables and prefixes.
#include "core/features/rename/rename.h"
#include "server/lsp/convert/moved_range.h"
#include "server/lsp/handlers/all.h"
#include "server/lsp/snapshot/saved_text.h"
#include "server/run/test/consent.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

std::string_view visibleLine(const Text &text, uint32_t number) {
  std::string_view line = text.line(number);
  return line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

// Other tests were read from disk, and the editor would apply the edits to what they have become.
// An open one may differ anywhere but in its script.
void requireUnchanged(const Location &place, Places &places) {
  const Text &read = places.textOf(place.file);
  const OpenText *open = places.openText(place.file);
  std::shared_ptr<const Text> text = open ? open->text : savedText(place.file);
  uint32_t line = (open ? movedRange(place.range, read, *text) : place.range).start.line;
  if (visibleLine(*text, line) != visibleLine(read, place.range.start.line) ||
      parseScript(*text).identity() != parseScript(read).identity())
    throw RpcError(ErrorCode::RequestFailed,
                   fmt::format("The RUN lines of {} have changed. Save it first.", place.file));
}

/// The editor will hold the scripts that the rename edits. Saving the check file is to lift that,
/// unless a script was held before.
void announceRenamed(Workspace &workspace, const Test &checkFile, std::span<const FileEdit> edits) {
  for (const RunFile &runFile : checkFile.runFiles) {
    std::vector<TextEdit> own;
    for (const FileEdit &edit : edits)
      if (runFile.text && edit.location.file == runFile.path)
        own.push_back({edit.location.range, edit.newText});
    if (own.empty() || isHeld(runFile))
      continue;
    Test renamed = openAlone(runFile.path, std::make_shared<Text>(applyEdits(*runFile.text, own)),
                             *checkFile.settings);
    workspace.services.loop.post([&workspace, renamed] { workspace.expectRenamed(renamed); });
  }
}

Json renameAt(Workspace &workspace, Query &query) {
  std::optional<RenameResult> result =
      rename(query.document(), query.position(), query.params.at("newName").get<std::string>());
  if (!result)
    return nullptr;
  if (!result->refusal.empty())
    throw RpcError(ErrorCode::RequestFailed, result->refusal);
  for (const FileEdit &edit : result->edits)
    if (!edit.location.file.empty())
      requireUnchanged(edit.location, query.places);
  announceRenamed(workspace, query.file.test, result->edits);
  return query.places.workspaceEdit(result->edits);
}

void startRename(Workspace &workspace, const Json &params, const Reply &reply) {
  OpenTest *test = testOf(workspace, params);
  if (!test)
    return reply(nullptr);
  test->whenLoaded(reply, [=, &workspace] {
    answer(workspace, *test, params, reply,
           [&workspace](Query &query) { return renameAt(workspace, query); });
  });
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
