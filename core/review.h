// A review of a test's strength, with the lints that belong to it and the comments that silence it.
#pragma once

#include "core/features/review/review.h"

namespace filecheck {

/// Whether neither `disabled` nor a comment in `text` turns a code off on a line. It keeps a
/// reference to `text`.
std::function<bool(std::string_view code, uint32_t line)>
enabledCodes(const Text &text, std::span<const std::string> disabled);

/// What `findWeaknesses` adds to `diagnostics`, which are those of `diagnose`.
std::vector<ReviewFinding> review(const Analysis &analysis, std::span<const Diagnostic> diagnostics,
                                  std::span<const std::string> disabled,
                                  ReviewOptions options = {});

/// The `weak-` lints among `diagnostics`, in a form for `combineFixes`.
std::vector<ReviewFinding> weakLintsOf(std::span<const Diagnostic> diagnostics);

} // namespace filecheck
