// The class and the causes of each part of an edit, whoever made it.
#pragma once

#include "core/edit/causes.h"
#include "core/model/analysis.h"

namespace filecheck {

/// Lines of the old text, and those that took their place. Most have one line on a side, or none.
struct ClassifiedChange {
  LineSpan before;
  LineSpan after;
  std::vector<EditCause> causes; ///< None if every call reads the same as before.

  TextEdit edit(const Text &old, const Text &now) const;
};

/// The two have the same calls. In order, the changes turn one text into the other.
std::vector<ClassifiedChange> classify(const Analysis &before, const Analysis &after);

/// The same for edits that have not been matched yet.
struct ClassifiedEdits {
  ClassifiedEdits(const Analysis &before, std::span<const TextEdit> edits,
                  const std::stop_token &stop = {});

  Analysis after;
  std::vector<ClassifiedChange> changes;
};

/// The functions of the output that had checks before an edit, and have none after it.
std::vector<std::string> functionsLosingChecks(const Analysis &before, const Analysis &after);

/// Each of their causes once, in order of appearance.
std::vector<EditCause> causesOf(std::span<const ClassifiedChange> changes);

} // namespace filecheck
