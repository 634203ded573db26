// Keeps each part of a file, and each `[[@LINE+n]]`, on its lines while others come and go.
#pragma once

#include "core/edit/revision.h"
#include "core/model/document.h"

namespace filecheck {

/// The lines that `checks` covers once `edits` have made `revision`. `@LINE` keeps its values.
CheckLines linesAfter(const CheckFile &checks, std::span<const TextEdit> edits,
                      const Revision &revision);

/// The edits that make each offset name its line again, in the document's real numbers.
std::vector<TextEdit> lineOffsetEdits(const Document &document);

} // namespace filecheck
