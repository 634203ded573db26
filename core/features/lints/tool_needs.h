// What a command needs of the build that it runs in, as far as the test's text shows.
#pragma once

#include "core/script/test_setup.h"

namespace filecheck::lints {

/// A flag that a build without assertions rejects, or for which it prints nothing.
const Word *flagForAssertions(const ToolCommand &tool, const Text &text);

/// Whether it is meant to die with a message that only a build with assertions has.
bool diesOfAssertion(const ToolCommand &tool, const Text &text);

struct NeededTarget {
  std::string name; ///< A triple, or only its architecture.
  const Word *culprit = nullptr;
};

/// The targets for which the commands generate, parse or decode instructions. Never the default.
std::vector<NeededTarget> neededTargets(const TestSetup &setup, const Text &text);

} // namespace filecheck::lints
