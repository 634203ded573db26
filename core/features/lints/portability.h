// The lints of what differs between the author's build and the build bots', and needs no run.
#pragma once

#include "core/model/diagnostic.h"
#include "core/model/document.h"

namespace filecheck {
struct TestSetup;
}

namespace filecheck::lints {

/// The commands need assertions or a back end, and nothing keeps the test from other builds.
void lintRequirements(const Text &text, const TestSetup &setup,
                      std::vector<Diagnostic> &diagnostics);

/// A condition names a feature that is never defined.
void lintFeatures(const TestSetup &setup, std::vector<Diagnostic> &diagnostics);

/// A check spells the separators of the test's path, or a number that the compiler counts up to.
void lintIncidentalSpelling(const Document &document, const TestSetup &setup,
                            std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
