// The `trust` and `doctor` commands. Each returns its exit status.
#pragma once

#include "server/run/settings/settings.h"

namespace filecheck {

int runTrust(const std::string &folder, bool revoke);
int listTrust();
int runDoctor(const std::string &file, const Settings &settings);

} // namespace filecheck
