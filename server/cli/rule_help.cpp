#include "server/cli/rule_help.h"

#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <vector>

namespace filecheck {
namespace {

constexpr std::string_view manualTables =
#include "manual.inc"
    ;

std::vector<std::string> cellsOf(std::string_view row) {
  std::vector<std::string> cells(1);
  for (size_t at = 1; at < row.size(); ++at) {
    if (row.substr(at).starts_with("\\|"))
      cells.back() += row[++at];
    else if (row[at] == '|')
      cells.emplace_back();
    else
      cells.back() += row[at];
  }
  for (std::string &cell : cells) {
    // A link to another page of the manual would lead nowhere.
    for (size_t close = 0; contains(cell, ".md") && (close = cell.find("](")) != npos;) {
      cell.erase(close, cell.find(')', close) + 1 - close);
      cell.erase(cell.rfind('[', close), 1);
    }
    cell = std::string(trim(cell));
  }
  return cells;
}

} // namespace

RuleHelp helpFor(std::string_view code) {
  std::string start = fmt::format("| `{}` |", code);
  std::string_view heading;
  for (std::string_view line : split(manualTables, '\n')) {
    if (line.starts_with("| Code |"))
      heading = line;
    if (!line.starts_with(start) || !contains(heading, "| Meaning |"))
      continue;
    std::vector<std::string> names = cellsOf(heading), cells = cellsOf(line);
    RuleHelp help;
    for (size_t at = 1; at < std::min(names.size(), cells.size()); ++at) {
      if (names[at] == "Meaning")
        help.meaning = cells[at] + '.';
      if (!cells[at].empty())
        help.details +=
            fmt::format("{}{}: {}.", help.details.empty() ? "" : "\n\n", names[at], cells[at]);
    }
    help.summary = help.meaning.substr(0, std::min(help.meaning.find(". "), npos - 1) + 1);
    return help;
  }
  return {std::string(code), std::string(code), std::string(code)};
}

} // namespace filecheck
