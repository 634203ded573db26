// Prints the results of `check` and `lint`.
#pragma once

#include "core/edit/causes.h"
#include "server/run/result/verdict.h"

#include <array>
#include <map>

namespace filecheck {

class Revision;

enum class Format { Text, Json, Sarif };

/// Lines of a file before `--fix`, and what it makes of them.
struct EditExample {
  std::string file;
  uint32_t line = 0; ///< Counted from 1.
  std::string before;
  std::string after;
};

/// What `--fix` did to a file, or would do.
struct FixReport {
  size_t changed = 0, added = 0, dropped = 0; ///< Lines.
  std::array<size_t, 3> classes{};            ///< Lines, by `EditClass`.
  std::map<EditCause, std::vector<EditExample>> causes;
  std::string updateScript; ///< For a file that is marked as generated.
  bool regenerated = false; ///< That script wrote the new text.
  size_t woken = 0;         ///< Lines that no call read before `lint --fix`.
  bool untried = false;     ///< The test could not be run with the fixes.
  std::vector<EditExample> errorsLeft;
  std::string diff; ///< Only for a preview, which leaves the file as it is.

  /// Sets the numbers of lines that are changed, added and dropped.
  void count(const Revision &revision);
};

struct FileReport {
  std::string name; ///< As the user would spell it.
  Test test;
  JoinedCalls joined;
  Report report;
  std::optional<FixReport> fix;
  std::vector<std::string> fixWarnings;
  /// For `--causes`: those of the errors that no edit repairs, by `EditExample::line`.
  std::map<uint32_t, std::vector<EditCause>> causesLeft;

  /// Fills in `joined` and `report`, just as the server does. `run` may be null.
  Analysis evaluate(std::shared_ptr<const Run> run);
};

/// Each with the first line of its message as `before`.
std::vector<EditExample> errorsOf(const FileReport &file);

class Reporter {
public:
  virtual ~Reporter() = default;
  virtual void add(const FileReport &file) = 0;
  virtual void finish() {}
};

/// `withVerdicts` is for tests that ran.
std::unique_ptr<Reporter> makeReporter(Format format, bool withVerdicts);
/// Messages in a compiler's style, with source excerpts and a summary.
std::unique_ptr<Reporter> makeTextReporter(bool withVerdicts);
/// A line of JSON for each file.
std::unique_ptr<Reporter> makeJsonReporter();
/// One SARIF 2.1.0 log, with what GitHub's code scanning requires of it.
std::unique_ptr<Reporter> makeSarifReporter();

std::string_view nameOf(Severity severity);

} // namespace filecheck
