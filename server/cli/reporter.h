// Prints the results of `check` and `lint`.
#pragma once

#include "server/run/result/verdict.h"

namespace filecheck {

enum class Format { Text, Json, Sarif };

/// What `--fix` did to a file, or would do.
struct FixReport {
  size_t changed = 0, added = 0, dropped = 0; ///< Lines.
  std::string updateScript;                   ///< For a file that is marked as generated.
  size_t errorsLeft = 0;
  std::string diff; ///< Only for a preview, which leaves the file as it is.
};

struct FileReport {
  std::string name; ///< As the user would spell it.
  Test test;
  JoinedCalls joined;
  Report report;
  std::optional<FixReport> fix;

  /// Fills in `joined` and `report`, just as the server does. `run` may be null.
  Analysis evaluate(std::shared_ptr<const Run> run);
};

class Reporter {
public:
  virtual ~Reporter() = default;
  virtual void add(const FileReport &file) = 0;
  virtual void finish() {}
};

/// `withVerdicts` is for tests that ran.
std::unique_ptr<Reporter> makeReporter(Format format, bool withVerdicts);

std::string_view nameOf(Severity severity);

} // namespace filecheck
