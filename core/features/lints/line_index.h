// What each line shows by itself. After an edit, only the changed lines are read again.
#pragma once

#include "core/features/lints/unread_line.h"
#include "core/model/diagnostic.h"

namespace filecheck::lints {

/// Both lists are in line order, and are shared with the version before while they are unchanged.
struct LineIndex {
  std::shared_ptr<const std::vector<UnreadLine>> unreadLines;
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics; ///< Of the lines that a call reads.
};

LineIndex indexLines(const Document &document);

/// `previous` is the index of `before`, an earlier version of `document`.
LineIndex reindexLines(const Document &document, const Document &before, const LineIndex &previous,
                       LineChange change);

} // namespace filecheck::lints
