// Finds which line of an edited test is which line of the old one, from the two texts alone.
#pragma once

#include "core/model/document.h"
#include "core/text/diff.h"

namespace filecheck {

struct CheckDiff {
  /// The two have the same calls.
  CheckDiff(const Document &before, const Document &after);

  /// By call. A directive is paired with the one that it was reworded to or replaced by.
  std::vector<std::vector<DiffStep>> directives;
  /// Of the whole text. Those of two directives are paired as the directives are.
  std::vector<DiffStep> lines;
};

/// Edits of whole lines, which turn one text into the other.
std::vector<TextEdit> editsBetween(const Text &before, const Text &after);

} // namespace filecheck
