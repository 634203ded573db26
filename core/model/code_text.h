// The part of a test that its tools' output can depend on.
#pragma once

#include "core/model/document.h"

namespace filecheck {

/// The document with its check lines blanked, and every line left in its place. The output cache
/// is keyed on it, which is why typing in a check starts no process.
std::string codeText(const Document &document);

/// Whether two versions have the same `codeText`. It reads only the lines that differ.
bool sameCode(const Document &before, const Document &after);

} // namespace filecheck
