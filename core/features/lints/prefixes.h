// The prefixes that a document's calls enable, and how a word relates to them.
#pragma once

#include "core/model/document.h"

namespace filecheck::lints {

/// The suffixes that stand alone: all but `COUNT`.
constexpr std::string_view suffixNames[] = {"NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY"};

/// `CHECK` for `CHECK-NEXT` or `CHECK-COUNT-2`; the whole word if it has no valid suffix.
std::string_view withoutSuffix(std::string_view word);

/// Only the letters and digits, in upper case.
std::string skeletonOf(std::string_view text);

/// Whether two skeletons differ at most as fingers slip: by a swap of neighbours or a doubled
/// letter. Any other difference may make another word.
bool differByFingerSlip(std::string_view a, std::string_view b);

/// A heading such as `TODO` or `PR1234`, or a keyword of lit.
bool isRemark(std::string_view word);

class Prefixes {
public:
  struct Nearest {
    std::string_view prefix;
    bool isTypo = false;    ///< One slip apart, unlike the siblings `X32` and `X64`.
    bool isCertain = false; ///< The word can hardly be a prefix of its own, or a typo of another.
  };

  /// It points into the document.
  explicit Prefixes(const Document &document);

  /// The longest first.
  const std::vector<std::string_view> &all() const { return prefixes_; }
  bool has(std::string_view word) const;
  std::optional<Nearest> nearest(std::string_view word) const;
  /// Whether it is named like one of them: `CHECK-ARM` beside `CHECK-X86`.
  bool hasRelative(std::string_view word) const;
  /// Whether it is how people switch a line off on purpose: `XCHECK`, `CHECK-FIXME`.
  bool isSwitchedOff(std::string_view word) const;

private:
  std::vector<std::string_view> prefixes_;
};

struct SuffixMistake {
  std::string correction;  ///< The word that was meant, without a colon. It may be empty.
  std::string_view advice; ///< What exists instead. Empty for a mere misspelling.
  bool isCertain = true;   ///< Of a misspelling: the word can hardly be a prefix of its own.
};

/// For a word such as `CHECK-NXET` or `CHECK-DAG-SAME`, which has an enabled prefix in it.
std::optional<SuffixMistake> findSuffixMistake(std::string_view word, const Prefixes &prefixes);

} // namespace filecheck::lints
