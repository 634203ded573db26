#include "tests/core/features/lints/linted.h"

#include "core/diagnose.h"

#include <fmt/format.h>

namespace filecheck {

LintedExample::LintedExample(std::string_view text, std::vector<std::string> outputs,
                             std::vector<std::string> flags)
    : Example(text, std::move(outputs), std::move(flags)), diagnostics(diagnose(analysis)) {}

std::vector<std::string> LintedExample::summary() const {
  constexpr const char *severities[] = {"error", "warning", "information", "hint"};
  std::vector<std::string> lines;
  lines.reserve(diagnostics.size());
  for (const Diagnostic &diagnostic : diagnostics)
    lines.push_back(fmt::format("{} {} {} «{}»", diagnostic.range.start.line + 1,
                                severities[static_cast<int>(diagnostic.severity)], diagnostic.code,
                                slice(diagnostic.range)));
  return lines;
}

std::string LintedExample::fixed(size_t diagnostic, size_t fix) const {
  return applied(diagnostics.at(diagnostic).fixes.at(fix).edits);
}

std::string lintsOf(std::string_view text, std::vector<std::string> outputs,
                    std::vector<std::string> flags) {
  std::string all;
  for (const std::string &line :
       LintedExample(text, std::move(outputs), std::move(flags)).summary())
    all += fmt::format("{}{}", all.empty() ? "" : "\n", line);
  return all;
}

} // namespace filecheck
