// Reviews a test that has run: the part of `review` that may need to run it again.
#pragma once

#include "core/review.h"
#include "server/run/result/verdict.h"
#include "server/run/runner/runner.h"

namespace filecheck {

struct ReviewRequest {
  /// A build, or a folder of tools, without the patch. Absolute, or empty for no comparison.
  std::string against;
  /// Whether a finding with a code is of interest on a line. By default all are.
  std::function<bool(std::string_view code, uint32_t line)> wants;
  std::stop_token stop;
};

struct Review {
  std::vector<ReviewFinding> findings; ///< The most important first.
  std::vector<CallOutput> unpatched;   ///< By call, if there was a comparison.
};

/// `report` is what `judge` makes of the others. Blocks, and throws `std::runtime_error` if the
/// test cannot be run with the tools of `request.against`.
Review reviewTest(const Test &test, const Analysis &analysis, const Report &report, Runner &runner,
                  const ReviewRequest &request);

} // namespace filecheck
