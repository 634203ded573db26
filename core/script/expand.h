// Turns a script's RUN steps into shell commands.
#pragma once

#include "core/script/script.h"
#include "core/script/substitutions.h"

#include <functional>

namespace filecheck {

struct Expansion {
  std::vector<Spelled> commands; ///< One for each RUN step.
  std::vector<ScriptError> errors;
};

/// Decides the expression of a `%if`. Absent if it is malformed.
using ConditionTest = std::function<std::optional<bool>(std::string_view)>;

/// Follows lit: `%%`, then `%if`, then one pass over the definitions so far and `table`.
Expansion expandScript(const Script &script, std::vector<Substitution> table,
                       const ConditionTest &holds);

} // namespace filecheck
