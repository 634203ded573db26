// Reports the lines of each prefix that no call enables, as one fault.
#pragma once

#include "core/features/lints/unread_line.h"
#include "core/model/diagnostic.h"

#include <map>

namespace filecheck {
struct TestSetup;
}

namespace filecheck::lints {

/// From an unread line's head to the end of its line.
Range deadRange(const Text &text, const UnreadLine &unread);

/// Makes a hint of a dead prefix's warning if a copy of the test reads those lines.
void excuseIfLeftToCopy(const Text &text, const TestSetup &setup, Diagnostic &lint);

class DeadPrefixes {
public:
  DeadPrefixes(const Document &document, const Prefixes &prefixes,
               std::span<const UnreadLine> unreadLines);

  /// Whether a RUN line has the word. It may give it to a tool or a call that we do not know.
  bool isNamedInScript(std::string_view word) const;

  /// In line order.
  void add(const UnreadLine &unread);
  void report(std::vector<Diagnostic> &diagnostics);

private:
  using Lines = std::vector<const UnreadLine *>;

  std::optional<Severity> severityOf(std::string_view prefix, const Lines &lines,
                                     bool isTypo) const;
  void report(std::string_view prefix, const Lines &lines, std::vector<Diagnostic> &diagnostics);
  void fade(const Diagnostic &model, const Lines &lines, std::vector<Diagnostic> &diagnostics);
  std::string_view sharedPrefix() const;
  bool readsNoLine() const;

  const Document &document_;
  const Prefixes &prefixes_;
  std::vector<std::string_view> runLines_;
  std::vector<std::string_view> parkedRunLines_;
  std::map<std::string_view, Lines> lines_;
  size_t faded_ = 0;
};

} // namespace filecheck::lints
