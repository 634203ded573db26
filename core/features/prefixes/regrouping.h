// What splitting and merging share: prefixes for sets of calls, and the flags that enable them.
#pragma once

#include "core/model/document.h"
#include "core/syntax/directive.h"

#include <map>
#include <set>

namespace filecheck::regrouping {

using Calls = std::set<size_t>;

/// A directive on a line of its own, with the calls that read it.
struct Row {
  const Directive *directive = nullptr;
  std::string_view prefix;
  Calls readers;
  bool isMovable = true; ///< It shares its line with no code, and every call reads it alike.
};

/// By line.
std::map<uint32_t, Row> rowsOf(const Document &document);

/// What follows the prefix.
std::string_view restOf(const Text &text, const Row &row);

/// The row's line under another prefix. If `keepsColumn`, a padded pattern stays where it is.
std::string withPrefix(const Text &text, const Row &row, std::string_view prefix, bool keepsColumn);

class Regrouping {
public:
  explicit Regrouping(const Document &document);

  /// The prefix that the most of `calls` enable, and no other call. Empty if there is none.
  std::string_view widestWithin(const Calls &calls) const;
  const Calls &enablersOf(std::string_view prefix) const { return enablers_.find(prefix)->second; }
  /// Makes `calls` enable a prefix.
  void enable(const std::string &prefix, const Calls &calls);
  /// `stem`, with a number after it if the test has that word already.
  std::string unusedName(const std::string &stem) const;

  /// `edits` and those of the RUN lines, which also drop each of `vacated` that has no line left.
  /// Absent if a flag cannot be edited, or a call would read something else.
  std::optional<std::vector<TextEdit>> finish(std::vector<TextEdit> edits,
                                              const std::set<std::string_view> &vacated);

private:
  bool rewriteFlags(size_t call, std::vector<TextEdit> &edits) const;

  const Document &document_;
  std::vector<Call> calls_; ///< With their new prefixes.
  std::map<std::string, Calls, std::less<>> enablers_;
};

} // namespace filecheck::regrouping
