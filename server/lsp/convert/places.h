// Locations and edits, in a test, in its outputs or in other files, as the protocol spells them.
#pragma once

#include "core/features/rename/rename.h"
#include "server/lsp/client/client.h"
#include "server/lsp/snapshot/snapshot.h"

#include <map>

namespace filecheck::lsp {

/// Serves one thread, for one answer.
class Places {
public:
  Places(const Snapshot &file, const Abilities &client) : file_(file), client_(client) {}

  Json range(Range range) const;
  Json location(const Location &location);
  Json location(const OutputLocation &location) const;
  std::string outputUri(size_t call) const;

  Json workspaceEdit(std::span<const TextEdit> edits);
  Json workspaceEdit(std::span<const FileEdit> edits);

  /// The text that positions in another file refer to, or the test's own for no path.
  const Text &textOf(const std::string &path);

private:
  std::string uriOf(const std::string &path) const;
  Json rangeIn(const Location &location);

  const Snapshot &file_;
  const Abilities &client_;
  std::map<std::string, std::shared_ptr<const Text>> others_;
};

} // namespace filecheck::lsp
