// Brings the directives between two labels up to date with their part of the output.
#pragma once

#include "core/features/repair/pairing.h"
#include "core/features/repair/rewording.h"

namespace filecheck::repairing {

/// Leaves the directives that it cannot mend honestly, and binds the section's variables.
/// `transcript` is for checks that a script wrote, which say nothing but what the output was.
std::vector<TextEdit> repairSection(RepairContext &context, Section section, bool transcript,
                                    const std::stop_token &stop);

} // namespace filecheck::repairing
