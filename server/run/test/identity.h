// What the user consents to: a script, and as much of the test as that script executes.
#pragma once

#include "server/run/test/test.h"

namespace filecheck {

/// Sets the identities of a run file whose script is in `text`.
void identify(RunFile &runFile, const Text &text, const Settings &settings);

/// Whether they depend on more of `text` than the script lines.
bool executesText(const RunFile &runFile, const Text &text);

} // namespace filecheck
