// Follows which files a script's commands make from which, to trace a check file to its source.
#pragma once

#include "core/script/shell.h"
#include "core/script/substitutions.h"

#include <map>

namespace filecheck {

class FileHistory {
public:
  struct Source {
    std::string file;
    std::string part; ///< The `split-file` part of it.
    bool leadingLines = false;
    bool rewritten = false; ///< A tool has changed the text on its way, or may have.
  };

  /// Takes the stages in the order in which they run.
  void record(const Stage &stage);

  /// Where the file that `word` names comes from. A file that no stage made is its own source.
  Source trace(std::string_view word) const;

private:
  std::string resolve(std::string_view word) const;
  void recordFilter(const Stage &stage, std::vector<std::string> inputs, bool changesText);

  std::string folder_{placeholder::work};
  std::map<std::string, Source> copies_;
  std::map<std::string, Source> splits_; ///< By the folder that holds the parts.
};

} // namespace filecheck
