// The edits of a whole run, grouped by cause: for `--causes`, `--interactive` and after `--fix`.
#pragma once

#include "server/cli/reporter.h"

#include <map>
#include <set>

namespace filecheck {

class CauseTable {
public:
  struct Row {
    EditCause cause;
    std::set<std::string> files;
    std::vector<EditExample> edits; ///< One for each line. Only the first few have their text.
    std::vector<EditExample> left;  ///< Errors that no edit repairs, with the message as `before`.

    size_t lines() const { return edits.size() + left.size(); }
  };

  void add(const FileReport &file);

  /// The largest first. One error without an edit makes no row.
  std::vector<const Row *> rows() const;

  /// All the causes, and then the errors that have none.
  std::string describeAll() const;
  /// Only the edits of the class `changed`. Empty if there are none.
  std::string describeLostClaims() const;

  /// The errors that are in no row.
  Row unexplained() const;

private:
  std::map<EditCause, Row> rows_;
  std::vector<std::pair<EditExample, std::vector<EditCause>>> errors_;
};

/// Asks on standard error, and reads the answers from standard input. At its end, the rest are
/// skipped.
CauseFilter askForCauses(const CauseTable &table);

/// One line for each cause, and a last one without an id for the errors that have none.
void printCausesAsJson(const CauseTable &table);

} // namespace filecheck
