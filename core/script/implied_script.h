// The script of a test that has no RUN lines, such as one of rustc's codegen tests.
#pragma once

#include "core/script/header.h"
#include "core/script/script.h"

namespace filecheck {

/// A script with one command for each call of `header`, or just one if it has none. Each pipes the
/// output of `producer` to FileCheck, unless `producer` calls FileCheck itself. In `producer`,
/// `%{revision}` and `%{compile-flags}` stand for what the header gives. Without a producer, only
/// one of rustc's tests can run.
Script impliedScript(const Text &text, std::string_view path, Header header,
                     std::string_view producer);

} // namespace filecheck
