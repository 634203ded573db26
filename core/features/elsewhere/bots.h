// The other machines that a test is tried for, and how a command is made to act as it would there.
#pragma once

#include "core/script/test_setup.h"

namespace filecheck {

struct Bot {
  std::string_view triple;
  std::string_view trait; ///< What sets it apart: "32 bits".
  std::string_view system;
  std::string_view features; ///< Those that follow from its architecture, between spaces.
};

/// Those on which the test would run the same commands and be expected to pass. `features` are the
/// ones here. The folder's config is not run again, so any that it may rule out is left out.
std::vector<Bot> botsThatRun(const TestSetup &setup, std::span<const std::string> features);

/// Whether nothing names the tool's target. `path` is how the command spells the test, `text`.
bool usesDefaultTarget(const ToolCommand &tool, std::string_view path, const Text &text);

/// Whether the program works on what is compiled for any target, unlike a linker or a JIT.
bool takesAnyTarget(const ToolCommand &tool);

/// The flag that gives a tool its target, after a space.
std::string targetFlag(const ToolCommand &tool, std::string_view triple);

} // namespace filecheck
