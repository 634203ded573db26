// Locations and edits, in a test, in its outputs or in other files, as the protocol spells them.
#pragma once

#include "core/features/rename/rename.h"
#include "server/lsp/client/client.h"
#include "server/lsp/snapshot/snapshot.h"

#include <map>

namespace filecheck::lsp {

/// A document as the editor holds it.
struct OpenText {
  std::string uri;
  int64_t version = 0;
  std::shared_ptr<const Text> text;
};
using OpenTexts = std::map<std::string, OpenText>; ///< By path.

/// Serves one thread, for one answer. Other files are analysed as they are on disk, and places in
/// them are moved to where they are in the `open` documents.
class Places {
public:
  Places(const Snapshot &file, const Abilities &client, OpenTexts open = {})
      : file_(file), client_(client), open_(std::move(open)) {}

  const Snapshot &file() const { return file_; }

  Json range(Range range) const;
  Json location(const Location &location);
  Json location(const OutputLocation &location) const;
  std::string outputUri(size_t call) const;

  Json workspaceEdit(std::span<const TextEdit> edits);
  Json workspaceEdit(std::span<const FileEdit> edits);

  /// The text that positions in another file refer to, or the test's own for no path.
  const Text &textOf(const std::string &path);
  /// Null unless `path` is another open document.
  const OpenText *openText(const std::string &path) const;

private:
  std::string uriOf(const std::string &path) const;
  Json rangeIn(const Location &location);

  const Snapshot &file_;
  const Abilities &client_;
  OpenTexts open_;
  std::map<std::string, std::shared_ptr<const Text>> others_;
};

} // namespace filecheck::lsp
