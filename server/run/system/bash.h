// A bash process that runs commands one after another, so that `cd` and variables carry over.
#pragma once

#include "server/run/system/scratch.h"

#include <stop_token>

namespace filecheck {

struct CommandResult {
  enum class End {
    Done,
    ShellExited,
    ShellGaveUp, ///< lit's shell met an exception, for which lit calls a test unresolved.
    TimedOut,
    Flooded,
    Cancelled,
  };

  End end = End::Done;
  int status = 0;
  std::vector<int> pipeline; ///< The status of each stage of the last pipeline.
  std::string output;        ///< The start of each stream.
  std::string errors;

  bool succeeded() const { return status == 0 && (end == End::Done || end == End::ShellExited); }
};

/// Every process that its commands start ends with it. Their standard input is empty.
class Bash {
public:
  Bash(Scratch &scratch, const std::string &folder, const Environment &environment,
       const std::string &prelude = {});
  ~Bash();

  /// After any end but `Done`, no more commands can run.
  CommandResult run(std::string_view command, double seconds, const std::stop_token &stop);

private:
  Scratch &scratch_;
  Channel control_, output_, errors_;
  Process process_;
};

} // namespace filecheck
