// The files behind the paths on a command line.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace filecheck {

struct TestFile {
  std::string name;   ///< Starts as the command line spells it.
  bool named = false; ///< It was asked for itself, not found in a folder.
  bool input = false; ///< It was found in an `Inputs` folder.
};

/// Folders are searched in order of name, but not what is hidden or linked, nor lit's `Output`.
std::vector<TestFile> findTestFiles(std::span<const std::string> paths);

} // namespace filecheck
