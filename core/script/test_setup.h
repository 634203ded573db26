// What decides where a test runs, and with which tools. It lasts as long as the script.
#pragma once

#include "core/script/suite_text.h"
#include "core/script/tool_commands.h"

#include <map>

namespace filecheck {

struct TestSetup {
  /// By a prefix that the test leaves dead, the name of a copy of the test that enables it.
  using Copies = std::map<std::string, std::string, std::less<>>;

  TestSetup(std::string path, std::shared_ptr<const Script> script, SuiteText suite,
            Copies copies = {});

  /// A name in a REQUIRES, UNSUPPORTED or XFAIL line.
  struct Feature {
    std::string name; ///< With its `{{regex}}`, if it has one.
    Range range;
    Keyword keyword = Keyword::Requires;
  };

  std::string path;
  std::shared_ptr<const Script> script;
  SuiteText suite;
  Copies copies;
  std::vector<ToolCommand> tools;
  std::vector<Feature> features;

  /// Whether one of those names has one of `parts`.
  bool conditionsMention(Words parts) const;
  /// Adds a line, such as `RUN: rm %t`, above the script's first.
  TextEdit insertFirst(const Text &text, std::string_view line) const;
};

} // namespace filecheck
