// The `match` command: the matching core behind FileCheck's own command line.
#pragma once

#include <string>
#include <vector>

namespace filecheck {

/// Takes the words after `match`, and returns FileCheck's exit status.
int runMatch(std::vector<std::string> words);

} // namespace filecheck
