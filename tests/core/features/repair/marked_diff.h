// A repair's test, written as a diff.
#pragma once

#include "core/features/repair/repair.h"
#include "tests/core/support/example.h"

#include <gtest/gtest.h>

namespace filecheck {

/// Each line of `diff` starts with `-` if the repair takes it out, `+` if it puts it in, or a
/// space. `statuses` are the calls' exit statuses afterwards, which by default are all 0.
inline void expectRepair(std::string_view diff, std::vector<std::string> outputs,
                         std::vector<int> statuses = {}, const RepairOptions &options = {}) {
  std::string before, after;
  Text lines{std::string(diff)};
  for (uint32_t at = 0; at < lines.lineCount(); ++at) {
    if (std::string_view line = lines.line(at); !line.empty()) {
      before += line[0] == '+' ? "" : std::string(line.substr(1)) + '\n';
      after += line[0] == '-' ? "" : std::string(line.substr(1)) + '\n';
    }
  }
  Example example(before, outputs);
  std::string repaired = example.applied(repair(example.analysis, options));
  EXPECT_EQ(repaired, after);
  statuses.resize(outputs.size());
  Example result(repaired, std::move(outputs));
  for (size_t call = 0; call < statuses.size(); ++call)
    EXPECT_EQ(result.analysis.results[call].status, statuses[call]) << "call " << call;
}

} // namespace filecheck
