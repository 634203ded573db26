// The edits of a whole run, grouped by cause: for `--causes`, `--interactive` and after `--fix`.
#pragma once

#include "server/cli/reporter.h"

#include <map>

namespace filecheck {

class CauseTable {
public:
  struct Row {
    EditCause cause;
    std::vector<std::string> files;
    std::vector<EditExample> places; ///< One for each line. Only the first few have their text.
  };

  void add(const FileReport &file);

  /// The largest first.
  std::vector<const Row *> rows() const;

  /// All the causes, and then the errors that no edit repairs.
  std::string describeAll() const;
  /// Only those of the class `changed`. Empty if there are none.
  std::string describeLostClaims() const;

  /// The errors that no edit repairs, with their messages as `before`.
  const Row &unrepaired() const { return unrepaired_; }

private:
  std::map<EditCause, Row> rows_;
  Row unrepaired_;
};

/// "3f9a1c changed  `nsw` is gone from `add`: 92 lines in 14 tests"
std::string headline(const CauseTable::Row &row);
std::string describe(const EditExample &example);

/// Asks on standard error, and reads the answers from standard input. At its end, the rest are
/// skipped.
CauseFilter askForCauses(const CauseTable &table);

} // namespace filecheck
