// This program standing in for FileCheck: it records a call instead of matching it.
#pragma once

#include "server/run/result/run.h"

#include <optional>
#include <string>
#include <vector>

namespace filecheck {

/// What the stand-in tells the shell.
enum class CaptureMode : char {
  Pass = 'p', ///< Success, so that a failing call hides no later one.
  Fail = 'f', ///< Failure, for a call under `not`.
  /// The script uses FileCheck's status or messages, so a real match follows the capture.
  Live = 'l',
  LiveNegated = 'n',
  Unrecorded = 'u', ///< A tool such as llvm-reduce runs FileCheck for its own ends.
};

/// The environment variables that steer the stand-in.
namespace capture_variable {
inline constexpr const char *folder = "FILECHECK_LSP_RECORDS";
inline constexpr const char *mode = "FILECHECK_LSP_MODE"; ///< A mode, then the stage's number.
} // namespace capture_variable

/// The hidden mode. Returns an exit status, or nothing if the caller is to match `arguments`.
std::optional<int> captureCall(const std::string &program,
                               const std::vector<std::string> &arguments);

struct CallRecord {
  CaptureMode mode = CaptureMode::Pass;
  std::vector<std::string> words; ///< Those of `FILECHECK_OPTS`, then the arguments.
  std::string checkFile;          ///< Absolute.
  std::string checkText;
  std::string input;
  std::string dialect; ///< As in `CapturedCall`.
  RealAnswer real;
  bool tooLarge = false; ///< The input passed the limit, and is missing.
};

/// Takes the records out of `folder`, in the order of their stages. The folder is gone beforehand
/// if a call could not be recorded.
std::vector<CallRecord> collectRecords(const std::string &folder);

} // namespace filecheck
