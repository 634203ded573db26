// Works out what was meant by a suffix that FileCheck does not have.
#pragma once

#include "core/features/lints/prefixes.h"

namespace filecheck::lints {

struct SuffixMistake {
  std::string correction;  ///< The word that was meant, without a colon. It may be empty.
  std::string_view advice; ///< What exists instead. Empty for a mere misspelling.
  bool isCertain = true;   ///< Of a misspelling: the word can hardly be a prefix of its own.
};

/// For a word such as `CHECK-NXET` or `CHECK-DAG-SAME`, which has an enabled prefix in it.
std::optional<SuffixMistake> findSuffixMistake(std::string_view word, const Prefixes &prefixes);

} // namespace filecheck::lints
