// Keeps the part of a repair that no call objects to.
#pragma once

#include "core/edit/verifier.h"

namespace filecheck::repairing {

struct VerifiedEdits {
  std::vector<TextEdit> edits;
  std::optional<Analysis> after; ///< Absent if no edit is left.
  /// Edits that were given up, with the calls that objected to them.
  struct Refusal {
    std::vector<TextEdit> edits;
    std::vector<size_t> calls;
  };
  std::vector<Refusal> refusals;
};

/// Edits stand or fall with the others of their chain of NEXT lines. `counts` says which objections
/// matter.
VerifiedEdits keepVerified(const Analysis &before, std::vector<TextEdit> edits,
                           const std::function<bool(const Trial::Objection &)> &counts,
                           const std::stop_token &stop);

/// Edits that change nothing for any call. They unshare the lines that `call` wanted to edit from
/// the calls that refused, where the enabled prefixes can tell the two sides apart.
std::vector<TextEdit> splitPrefixes(const Document &document, size_t call,
                                    std::span<const VerifiedEdits::Refusal> refusals);

} // namespace filecheck::repairing
