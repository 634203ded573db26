#include "server/lsp/convert/places.h"

#include "server/lsp/convert/moved_range.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/uri.h"
#include "server/lsp/snapshot/saved_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace filecheck::lsp {

Json Places::range(Range range) const { return toJson(range, file_.text()); }

Json Places::location(const Location &location) {
  return {{"uri", uriOf(location.file)}, {"range", rangeIn(location)}};
}

Json Places::location(const OutputLocation &location) const {
  const Text &output = file_.output(location.call)->original();
  return {{"uri", outputUri(location.call)}, {"range", toJson(location.range, output)}};
}

std::string Places::outputUri(size_t call) const {
  return uriOfPath(file_.outputFiles->pathOf(call));
}

Json Places::workspaceEdit(std::span<const TextEdit> edits) {
  std::vector<FileEdit> located;
  located.reserve(edits.size());
  for (const TextEdit &edit : edits)
    located.push_back({{edit.range}, edit.newText});
  return workspaceEdit(located);
}

Json Places::workspaceEdit(std::span<const FileEdit> edits) {
  std::map<std::string, LongList> lists;
  for (const FileEdit &edit : edits) {
    Json json;
    json["range"] = rangeIn(edit.location);
    json["newText"] = edit.newText;
    lists[edit.location.file == file_.test.path ? "" : edit.location.file].add(json);
  }
  if (!client_.has("workspace/workspaceEdit/documentChanges")) {
    Json changes = Json::object();
    for (auto &[path, list] : lists)
      changes[uriOf(path)] = std::move(list).finish();
    return {{"changes", std::move(changes)}};
  }

  // With a version, the editor refuses edits that the user's typing has overtaken.
  Json documents = Json::array();
  for (auto &[path, list] : lists) {
    const OpenText *open = openText(path);
    Json version = path.empty() ? Json(file_.version) : open ? Json(open->version) : Json();
    documents.push_back({{"textDocument", {{"uri", uriOf(path)}, {"version", version}}},
                         {"edits", std::move(list).finish()}});
  }
  return {{"documentChanges", std::move(documents)}};
}

const Text &Places::textOf(const std::string &path) {
  if (path.empty() || path == file_.test.path)
    return file_.text();
  std::shared_ptr<const Text> &text = others_[path];
  if (!text) {
    auto runFile = std::ranges::find(file_.test.runFiles, path, &RunFile::path);
    text = runFile != file_.test.runFiles.end() && runFile->text ? runFile->text : savedText(path);
  }
  return *text;
}

const OpenText *Places::openText(const std::string &path) const {
  auto found = open_.find(path);
  return path.empty() || path == file_.test.path || found == open_.end() ? nullptr : &found->second;
}

std::string Places::uriOf(const std::string &path) const {
  if (const OpenText *open = openText(path))
    return open->uri;
  return path.empty() || path == file_.test.path ? file_.uri : uriOfPath(path);
}

Json Places::rangeIn(const Location &location) {
  const Text &text = textOf(location.file);
  if (const OpenText *open = openText(location.file))
    return toJson(movedRange(location.range, text, *open->text), *open->text);
  Json json = toJson(location.range, text);
  // Another file was read from disk, but an editor does not count its byte order mark.
  if (&text != &file_.text() && text.bytes().starts_with(byteOrderMark))
    for (Json &position : json)
      if (position["line"] == 0 && position["character"] != 0)
        position["character"] = position["character"].get<uint32_t>() - 1;
  return json;
}

} // namespace filecheck::lsp
