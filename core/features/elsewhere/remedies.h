// Edits of RUN lines for what fails elsewhere. Each is absent if the script does not spell the
// place.
#pragma once

#include "core/model/diagnostic.h"
#include "core/script/test_setup.h"

namespace filecheck {

/// The word after which a flag can be added: the program, or the `-cc1` that has to come first.
const Word &wordBeforeFlags(const ToolCommand &tool);

std::optional<Fix> nameTarget(const TestSetup &setup, const Text &text, std::string_view triple);
std::optional<Fix> keepValueNames(const TestSetup &setup);
std::optional<Fix> removeTemporaries(const TestSetup &setup, const Text &text);
/// Puts a file of the working directory among the test's temporary files.
std::optional<Fix> makeTemporary(const TestSetup &setup, std::string_view file);
/// Has `opt` and `llc` read the test from standard input, so that they do not know its path.
std::optional<Fix> hidePath(const TestSetup &setup);

} // namespace filecheck
