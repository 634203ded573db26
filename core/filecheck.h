// FileCheck's verdict for text in memory. This is the one installed header, and later releases
// only add to it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace filecheck {

/// Lines count from 1, and text is as matched, with whitespace canonicalised.
struct MatchReport {
  struct Error {
    uint32_t line = 0; ///< 0 for a flag or the input.
    std::string message;
  };
  struct Capture {
    std::string name;
    std::string value;
  };
  struct Match {
    uint32_t line = 0;
    uint32_t inputLine = 0;
    std::string text;
    std::vector<Capture> captures;
  };

  /// FileCheck's exit status. It is also 2 for a pattern that is too expensive to match.
  int status = 0;
  std::vector<Error> errors; ///< The failures that FileCheck reports, or every malformed directive.
  std::vector<Match> matches;
};

/// `flags` are FileCheck's, without the check file. Each text must be smaller than 4 GB. Any number
/// of threads may call this at once.
MatchReport matchText(std::string checks, std::string input, std::vector<std::string> flags = {});

} // namespace filecheck
