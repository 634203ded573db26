// Renames a variable or a prefix without changing what any line means.
#pragma once

#include "core/model/document.h"

#include <optional>

namespace filecheck {

struct FileEdit {
  Location location;
  std::string newText;
};

struct RenameResult {
  std::vector<FileEdit> edits;
  std::string refusal; ///< Why there are no edits, if the rename is refused.
};

/// The name at `position`, if it is a variable's or a prefix.
std::optional<Range> prepareRename(const Document &document, Position position);

/// Absent when there is nothing of ours at `position`.
std::optional<RenameResult> rename(const Document &document, Position position,
                                   std::string_view newName);

} // namespace filecheck
