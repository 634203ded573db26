// Finds the text of a test that its own commands run as a script.
#pragma once

#include "core/script/shell.h"
#include "core/script/split_file.h"
#include "core/script/substitutions.h"

#include <map>
#include <set>

namespace filecheck {

struct ExecutedText {
  std::set<std::string> parts; ///< Those of `split-file`. An empty name stands for the whole test.
  bool filtered = false;       ///< A tool comes in between, which may make code of a comment.
};

class ExecutedTextFinder {
public:
  ExecutedTextFinder(std::string_view testName, const std::vector<FilePart> &parts);

  /// Takes the stages in the order in which they run.
  void record(const Stage &stage);
  const ExecutedText &result() const { return result_; }

private:
  /// Something that was made from the test's text.
  struct Flow {
    std::string part;
    bool filtered = false;
    bool compiled = false; ///< By a tool that does more than pick and copy text.
  };

  std::optional<Flow> flowInto(const Word &word) const;
  std::optional<Flow> programOf(std::span<const Word> arguments, std::optional<Flow> input) const;
  void recordOutputs(const Stage &stage, std::span<const Word> words, Flow flow);

  const std::vector<FilePart> &parts_;
  std::string folder_{placeholder::work};
  std::map<std::string, Flow> files_;
  std::optional<Flow> piped_;
  ExecutedText result_;
};

} // namespace filecheck
