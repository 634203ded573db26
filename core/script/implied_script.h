// The script of a test that has no RUN lines, such as one of rustc's codegen tests.
#pragma once

#include "core/script/script.h"

namespace filecheck {

/// Whether `text` has rustc's `//@` directives and something for FileCheck to check.
bool isRustcTest(const Text &text);

/// A script with one command for each of rustc's revisions, or just one. Each pipes the output of
/// `producer` to FileCheck, unless `producer` calls FileCheck itself. In `producer`, `%{revision}`
/// and `%{compile-flags}` stand for what the `//@` directives give.
Script impliedScript(const Text &text, std::string_view producer, bool rustc);

} // namespace filecheck
