// Plans a test without lit, from the built-in table and the settings.
#pragma once

#include "core/script/script.h"
#include "server/run/plan/plan.h"
#include "server/run/settings/settings.h"

#include <functional>

namespace filecheck {

/// Runs a program to learn something from it. Returns its output, or nothing if it fails.
using AskTool = std::function<std::string(const std::string &program, std::string_view flags)>;

/// A tool is asked only for what the script needs.
Plan builtinPlan(const Script &script, const Settings &settings, Configuration configuration,
                 const AskTool &ask);

/// The few variables that lit hands on to a test, and `PATH`.
Configuration builtinConfiguration(std::string searchPath);

} // namespace filecheck
