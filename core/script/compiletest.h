// What compiletest, the runner of rustc's tests, makes of the `//@` lines of a codegen or an
// assembly test.
#pragma once

#include "core/script/header.h"

namespace filecheck::compiletest {

/// Whether the file is in the folder of rustc's codegen or assembly tests.
bool isInSuite(std::string_view path);

/// False for rustc's other tests that use FileCheck, such as those of MIR.
bool checksCodegen(std::string_view path, const Text &text);

/// The flags for the edition and the revision.
std::vector<std::string> impliedFlags(const HeaderCall &call);

/// The command that writes what FileCheck is to read. It has `%{compile-flags}`,
/// `%{source-order}` and lit's substitutions.
std::string producerOf(const HeaderCall &call, std::string_view path);

/// What must hold for the call to be made, as an expression of features. It may be empty.
std::string conditionOf(const HeaderCall &call);

/// The flag that keeps functions in their order, if the rustc that prints `version` needs one.
std::string sourceOrderFlag(std::string_view version);

/// The features of a rustc that prints `cfg` for `--print cfg`, and `version` for `-vV`.
std::vector<std::string> featuresOf(std::string_view cfg, std::string_view version);

} // namespace filecheck::compiletest
