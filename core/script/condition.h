// The boolean expressions of REQUIRES, UNSUPPORTED, XFAIL and %if.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace filecheck {

/// Absent if `expression` is malformed.
std::optional<bool> evaluateCondition(std::string_view expression,
                                      std::span<const std::string> features);

} // namespace filecheck
