// The findings of a review, which stay in the editor until their lines change.
#pragma once

#include "core/features/review/review.h"

namespace filecheck::lsp {

/// Immutable.
struct KeptReview {
  std::shared_ptr<const Text> text; ///< What was reviewed.
  std::vector<CallOutput> outputs;
  std::vector<ReviewFinding> findings;

  /// Those that are left in a later version, at their new places. What they say of a changed line
  /// or output is left out.
  std::vector<Diagnostic> diagnosticsFor(const Text &now,
                                         std::span<const CallOutput> outputs) const;
};

} // namespace filecheck::lsp
