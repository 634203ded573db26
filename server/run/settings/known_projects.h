// What is particular to a project, and how its tests are recognised without running anything.
#pragma once

#include <string>
#include <string_view>

namespace filecheck {

struct KnownProject {
  std::string_view inConfig;     ///< Text of the nearest `lit.cfg`.
  std::string_view inTest;       ///< Or else, text of the test.
  std::string_view dialect;      ///< Empty if its FileCheck follows LLVM's.
  bool hasPlainWrappers = false; ///< Its wrappers of FileCheck add no prefix and no variable.
};

/// The project of the test at `path`. For an unknown one, every field is empty.
const KnownProject &recognizeProject(const std::string &path, std::string_view text);

} // namespace filecheck
