#include "core/features/lints/codes.h"
#include "core/features/lints/dead_prefixes.h"
#include "core/features/lints/passes.h"
#include "core/host/comments.h"
#include "core/model/wording.h"
#include "core/syntax/check_file.h"
#include "core/syntax/directive_finder.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <set>

namespace filecheck::lints {
namespace {

bool knowsAllPrefixes(const Call &call) { return call.flagsComplete && !call.commandLine.error; }

/// Whether the file writes its directives outside comments, as `.test` files do.
bool hasBareDirectives(const Document &document) {
  for (size_t call = 0; call < document.calls().size(); ++call) {
    if (const auto &directives = document.checks(call).directives; !directives.empty()) {
      LineStart start = startOf(document.text().line(directives.front().line));
      return !start.inComment && start.column == directives.front().column;
    }
  }
  return false;
}

class UnreadLines {
public:
  UnreadLines(const Document &document, std::span<const UnreadLine> unreadLines)
      : document_(document), text_(document.text()), unreadLines_(unreadLines),
        prefixes_(document) {}

  Diagnostics lint() {
    if (document_.calls().empty())
      lintWithoutCalls();
    else
      lintWithCalls();
    return std::move(diagnostics_);
  }

private:
  std::string_view headOf(const UnreadLine &unread) const {
    return text_.slice(onLine(unread.line, unread.head));
  }

  std::string_view prefixOf(const UnreadLine &unread) const {
    return headOf(unread).substr(0, unread.prefixSize);
  }

  /// `CHECK-NEW-NEXT:` shows that `CHECK-NEW:` is a prefix, and no misspelled `CHECK-NEXT:`.
  std::set<std::string_view> prefixesWithSuffix() const {
    std::set<std::string_view> found;
    for (const UnreadLine &unread : unreadLines_)
      if (unread.kind == UnreadLine::Kind::Unread && unread.hasSuffix() &&
          !prefixes_.has(prefixOf(unread)))
        found.insert(prefixOf(unread));
    return found;
  }

  void add(const UnreadLine &unread, const char *code, std::string message) {
    Diagnostic diagnostic{deadRange(text_, unread), Severity::Warning, code, std::move(message)};
    diagnostic.unnecessary = true;
    if (!unread.correction.empty())
      diagnostic.fixes.push_back({fmt::format("Write {}", quote(unread.correction)),
                                  {{onLine(unread.line, unread.head), unread.correction}},
                                  unread.isCertain});
    diagnostics_.push_back(std::move(diagnostic));
  }

  void lintWithCalls() {
    // A word that ends in a colon may be a prefix that an unresolved flag enables.
    bool complete = std::ranges::all_of(document_.calls(), knowsAllPrefixes);
    bool bare = hasBareDirectives(document_);
    DeadPrefixes dead(document_, prefixes_, unreadLines_);
    std::set<std::string_view> suffixed = prefixesWithSuffix();
    for (const UnreadLine &unread : unreadLines_) {
      if (unread.kind == UnreadLine::Kind::BrokenRunLine)
        add(unread, code::missingColon, "lit does not run this line: it must start with `RUN:`");
      if (unread.kind < UnreadLine::Kind::Colon || (unread.bare && !bare) ||
          !isInCheckFile(unread.line))
        continue;
      std::string_view head = headOf(unread);
      if (unread.kind == UnreadLine::Kind::Colon)
        add(unread, code::missingColon,
            fmt::format("FileCheck does not read this line: it must start with {}",
                        quote(unread.correction)));
      else if (unread.kind == UnreadLine::Kind::Unread && prefixes_.has(prefixOf(unread)))
        lintShadowed(unread);
      else if (complete &&
               (unread.kind == UnreadLine::Kind::Unread || suffixed.contains(prefixOf(unread))))
        dead.add(unread);
      else if (complete && !dead.isNamedInScript(leading(head, isPrefixCharacter)))
        lintMistake(unread);
    }
    dead.report(diagnostics_);
  }

  bool isInCheckFile(uint32_t line) const {
    return std::ranges::any_of(document_.calls(),
                               [&](const Call &call) { return call.checkLines.contains(line); });
  }

  void lintMistake(const UnreadLine &unread) {
    std::string problem = fmt::format("{} is not a directive", quote(headOf(unread)));
    if (unread.kind == UnreadLine::Kind::Invented)
      add(unread, code::inventedDirective, fmt::format("{}: {}", problem, unread.advice));
    else
      add(unread, code::misspelledDirective,
          fmt::format("{}; did you mean {}?", problem, quote(unread.correction)));
  }

  /// FileCheck tries only the longest prefix, so `CHECK-NO` hides every `CHECK-NOT:`.
  void lintShadowed(const UnreadLine &unread) {
    std::string_view head = headOf(unread);
    for (const Call &call : document_.calls()) {
      if (!call.checkLines.contains(unread.line) || !call.flags().enables(prefixOf(unread)))
        continue;
      for (const FlagValue &longer : call.flags().prefixes)
        if (longer.text.size() > unread.prefixSize && head.starts_with(longer.text))
          return add(
              unread, code::ambiguousPrefix,
              fmt::format(
                  "FileCheck does not read this line: it tries only the longer prefix {} here",
                  quote(longer.text)));
      if (const CheckDialect &dialect = *call.flags().dialect;
          dialect.suffixes != CheckDialect::Suffixes::All)
        if (auto read = readHead(head.substr(unread.prefixSize)); read && !existsIn(dialect, *read))
          return add(
              unread, code::inventedDirective,
              fmt::format("{} does not read this line: it has no {}", dialect.title, quote(head)));
    }
  }

  void lintWithoutCalls() {
    const UnreadLine *first = nullptr, *broken = nullptr;
    bool hasScript = false, parked = false, namesFileCheck = false, lacksPipe = false;
    for (const UnreadLine &unread : unreadLines_) {
      std::string_view line = text_.line(unread.line);
      if (unread.kind == UnreadLine::Kind::RunLine &&
          line.substr(startOf(line).column).starts_with("RUN:"))
        // Such a command makes lit accept a file that other tests check against.
        hasScript |= !trim(line).ends_with("RUN: true");
      if (unread.kind == UnreadLine::Kind::RunLine) {
        namesFileCheck |= containsIgnoringCase(line, "FileCheck");
        lacksPipe |= containsWord(line, "FileCheck %s", [](char c) { return !isBlank(c); }) &&
                     !containsAny(line, {"| FileCheck", "DEFINE:"});
      }
      parked |= unread.kind == UnreadLine::Kind::ParkedRunLine;
      if (!broken && unread.kind == UnreadLine::Kind::BrokenRunLine && contains(line, "FileCheck"))
        broken = &unread;
      if (!first && isSurelyCheck(unread))
        first = &unread;
    }
    // Without a script, it may be the check file of a test elsewhere, or no test at all.
    if (!first || (!broken && (!hasScript || (namesFileCheck && !lacksPipe))))
      return;
    if (broken)
      return add(*broken, code::neverChecked,
                 "FileCheck never runs: lit needs this line to start with `RUN:`");
    add(*first, code::neverChecked,
        fmt::format(
            "FileCheck never runs: no RUN line pipes to it, so no directive here is checked{}",
            lacksPipe ? "; is a `|` missing?" : ""));
    if (parked)
      diagnostics_.back().severity = Severity::Hint;
  }

  bool isSurelyCheck(const UnreadLine &unread) const {
    if (unread.kind != UnreadLine::Kind::Unread ||
        unread.confidence != UnreadLine::Confidence::Certain)
      return false;
    std::string_view prefix = prefixOf(unread);
    return (unread.hasSuffix() || prefix.starts_with("CHECK")) && !prefixes_.isSwitchedOff(prefix);
  }

  const Document &document_;
  const Text &text_;
  std::span<const UnreadLine> unreadLines_;
  Prefixes prefixes_;
  Diagnostics diagnostics_;
};

} // namespace

Diagnostics lintUnreadLines(const Document &document, std::span<const UnreadLine> unreadLines) {
  return UnreadLines(document, unreadLines).lint();
}

bool judgeUnreadLinesAlike(const Document &a, const Document &b) {
  if (a.calls().size() != b.calls().size() || hasBareDirectives(a) != hasBareDirectives(b))
    return false;
  for (size_t call = 0; call < a.calls().size(); ++call) {
    const Call &x = a.calls()[call];
    const Call &y = b.calls()[call];
    if (x.location != y.location || x.name != y.name || x.arguments != y.arguments ||
        x.negated != y.negated || knowsAllPrefixes(x) != knowsAllPrefixes(y) ||
        a.checks(call).directives.empty() != b.checks(call).directives.empty())
      return false;
  }
  return true;
}

} // namespace filecheck::lints
