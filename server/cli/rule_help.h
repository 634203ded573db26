// What the manual says about a diagnostic's code. Its tables are compiled in.
#pragma once

#include <string>
#include <string_view>

namespace filecheck {

/// Markdown without links, which reads as plain text too.
struct RuleHelp {
  std::string summary; ///< One sentence.
  std::string meaning;
  std::string details; ///< Every cell of its row.
};

RuleHelp helpFor(std::string_view code);

} // namespace filecheck
