// One text may be copied into a test for each configuration. Each copy then enables its own
// prefixes, and leaves those of the others dead on purpose.
#pragma once

#include "core/text/text.h"

#include <set>

namespace filecheck::lints {

/// A test's text, with the prefixes that its calls enable.
struct PrefixedText {
  const Text &text;
  std::set<std::string_view> enabled;

  /// Whether it enables a prefix of its own, and has several comments of one that it does not.
  bool mayBeCopy() const;
  /// The prefixes that only `other` enables, if it has nearly the same check lines and leaves some
  /// of them to this test in turn.
  std::vector<std::string> prefixesLeftTo(const PrefixedText &other) const;
};

} // namespace filecheck::lints
