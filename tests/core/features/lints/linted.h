// An example with its diagnostics, for the tests of lints.
#pragma once

#include "tests/core/support/example.h"

namespace filecheck {

class LintedExample : public Example {
public:
  explicit LintedExample(std::string_view text, std::vector<std::string> outputs = {},
                         std::vector<std::string> flags = {});

  /// One line for each diagnostic: `3 warning perl-regex «\d»`.
  std::vector<std::string> summary() const;
  /// The text after one of the fixes of one of the diagnostics.
  std::string fixed(size_t diagnostic = 0, size_t fix = 0) const;

  std::vector<Diagnostic> diagnostics;
};

/// The summary of a text's diagnostics, joined by newlines.
std::string lintsOf(std::string_view text, std::vector<std::string> outputs = {},
                    std::vector<std::string> flags = {});

} // namespace filecheck
