// Reads a test's lit configs as text. Starts no process.
#pragma once

#include "core/script/suite_text.h"
#include "server/run/settings/settings.h"

namespace filecheck {

/// Adds the files that it depends on to `sources`. Each version of a config is parsed only once.
SuiteText readSuiteText(const std::string &path, const Settings &settings,
                        std::vector<Stamp> &sources);

} // namespace filecheck
