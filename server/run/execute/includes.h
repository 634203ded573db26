// Guesses which files a source includes, without preprocessing it.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace filecheck {

/// Whether a compiler's flag is followed by a folder that it searches for headers.
bool namesIncludeFolder(std::string_view flag);

/// The commands of a test may search different folders, so a name counts in all of them.
class IncludeFinder {
public:
  void addFolder(std::string folder);
  /// A macro's value, which `#include MACRO` may take for a name.
  void addMacroValue(std::string_view value);
  /// A file that is not read from the disk.
  void addText(const std::string &path, std::string_view text);
  void addFile(const std::string &path);

  /// The headers, and the places where one may yet appear.
  std::set<std::string> find();

private:
  struct Include {
    std::string folder; ///< Of the includer.
    std::string name;
  };

  std::vector<std::string> folders_;
  std::set<std::string> seen_, macroValues_;
  std::set<std::string> computers_; ///< The folders of files with an `#include MACRO`.
  std::vector<Include> pending_;
};

} // namespace filecheck
