// Keeps an edited script from running, even once it is auto-saved and opened by another server.
#pragma once

#include "server/run/test/test.h"

namespace filecheck {

/// Call it when an edit changes `Test::identity`, with the version before the edit. Until
/// `releaseScript`, only that version's script may run for the file. Later calls change nothing.
void holdScript(const Test &approved);

/// Call it on a manual save and on the run command, before running.
void releaseScript(const Test &test);
/// Whether the file has no hold, on any version of its script.
bool isReleased(const Test &test);

/// Whether the test's script, or that of one of its run files, awaits a manual save.
bool isHeld(const Test &test);
/// The same for one run file of a check file.
bool isHeld(const RunFile &runFile);

/// Whether the test has commands, and they and all that shapes them are trusted and not held.
bool mayRun(const Test &test);

} // namespace filecheck
