// Brings the directives between two labels up to date with their part of the output.
#pragma once

#include "core/analysis/repair/pairing.h"
#include "core/analysis/repair/rewording.h"

namespace filecheck::mending {

/// Leaves the directives that it cannot mend honestly, and binds the section's variables.
/// `transcript` is for checks that a script wrote, which say nothing but what the output was.
std::vector<TextEdit> mendSection(Workbench &bench, Section section, bool transcript,
                                  const std::stop_token &stop);

} // namespace filecheck::mending
