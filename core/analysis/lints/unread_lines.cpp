#include "core/analysis/lints/unread_lines.h"

#include "core/analysis/lints/codes.h"
#include "core/analysis/lints/comments.h"
#include "core/analysis/lints/dead_prefixes.h"
#include "core/analysis/lints/words.h"
#include "core/analysis/wording.h"
#include "core/syntax/check_file.h"
#include "core/text/concat.h"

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
  UnreadLines(const Document &document, std::span<const Suspect> suspects)
      : document_(document), text_(document.text()), suspects_(suspects), prefixes_(document) {}

  std::vector<Diagnostic> lint() {
    if (document_.calls().empty())
      lintWithoutCalls();
    else
      lintWithCalls();
    return std::move(diagnostics_);
  }

private:
  std::string_view headOf(const Suspect &suspect) const {
    return text_.slice(onLine(suspect.line, suspect.head));
  }

  std::string_view prefixOf(const Suspect &suspect) const {
    return headOf(suspect).substr(0, suspect.prefixSize);
  }

  /// `CHECK-NEW-NEXT:` shows that `CHECK-NEW:` is a prefix, and no misspelled `CHECK-NEXT:`.
  std::set<std::string_view> prefixesWithSuffix() const {
    std::set<std::string_view> found;
    for (const Suspect &suspect : suspects_)
      if (suspect.kind == Suspect::Kind::Unread && suspect.hasSuffix() &&
          !prefixes_.has(prefixOf(suspect)))
        found.insert(prefixOf(suspect));
    return found;
  }

  void add(const Suspect &suspect, const char *code, std::string message) {
    Diagnostic diagnostic{deadRange(text_, suspect), Severity::Warning, code, std::move(message)};
    diagnostic.unnecessary = true;
    if (!suspect.correction.empty())
      diagnostic.fixes.push_back({concat("Write ", quote(suspect.correction)),
                                  {{onLine(suspect.line, suspect.head), suspect.correction}}});
    diagnostics_.push_back(std::move(diagnostic));
  }

  void lintWithCalls() {
    // A word that ends in a colon may be a prefix that an unresolved flag enables.
    bool complete = std::ranges::all_of(document_.calls(), knowsAllPrefixes);
    bool bare = hasBareDirectives(document_);
    DeadPrefixes dead(document_, prefixes_, suspects_);
    std::set<std::string_view> suffixed = prefixesWithSuffix();
    for (const Suspect &suspect : suspects_) {
      if (suspect.kind == Suspect::Kind::BrokenRunLine)
        add(suspect, code::missingColon, "lit does not run this line: it must start with `RUN:`");
      if (suspect.kind < Suspect::Kind::Colon || (suspect.bare && !bare) ||
          !isInCheckFile(suspect.line))
        continue;
      std::string_view head = headOf(suspect);
      if (suspect.kind == Suspect::Kind::Colon)
        add(suspect, code::missingColon,
            concat("FileCheck does not read this line: it must start with ",
                   quote(suspect.correction)));
      else if (suspect.kind == Suspect::Kind::Unread && prefixes_.has(prefixOf(suspect)))
        lintShadowed(suspect);
      else if (complete &&
               (suspect.kind == Suspect::Kind::Unread || suffixed.contains(prefixOf(suspect))))
        dead.add(suspect);
      else if (complete && !dead.isNamedInScript(leading(head, isPrefixCharacter)))
        lintMistake(suspect);
    }
    dead.report(diagnostics_);
  }

  bool isInCheckFile(uint32_t line) const {
    return std::ranges::any_of(document_.calls(),
                               [&](const Call &call) { return call.checkLines.contains(line); });
  }

  void lintMistake(const Suspect &suspect) {
    std::string problem = concat(quote(headOf(suspect)), " is not a directive");
    if (suspect.kind == Suspect::Kind::Invented)
      add(suspect, code::inventedDirective, concat(problem, ": ", suspect.advice));
    else
      add(suspect, code::misspelledDirective,
          concat(problem, "; did you mean ", quote(suspect.correction), "?"));
  }

  /// FileCheck tries only the longest prefix, so `CHECK-NO` hides every `CHECK-NOT:`.
  void lintShadowed(const Suspect &suspect) {
    std::string_view head = headOf(suspect);
    for (const Call &call : document_.calls()) {
      if (!call.checkLines.contains(suspect.line) || !call.flags().enables(prefixOf(suspect)))
        continue;
      for (const FlagValue &longer : call.flags().prefixes)
        if (longer.text.size() > suspect.prefixSize && head.starts_with(longer.text))
          return add(suspect, code::ambiguousPrefix,
                     concat("FileCheck does not read this line: it tries only the longer prefix ",
                            quote(longer.text), " here"));
    }
  }

  void lintWithoutCalls() {
    const Suspect *first = nullptr, *broken = nullptr;
    bool hasScript = false, parked = false, namesFileCheck = false, lacksPipe = false;
    for (const Suspect &suspect : suspects_) {
      std::string_view line = text_.line(suspect.line);
      if (suspect.kind == Suspect::Kind::RunLine &&
          line.substr(startOf(line).column).starts_with("RUN:"))
        hasScript = true;
      if (suspect.kind == Suspect::Kind::RunLine) {
        namesFileCheck |= containsIgnoringCase(line, "FileCheck");
        lacksPipe |= containsWord(line, "FileCheck %s", [](char c) { return !isBlank(c); }) &&
                     !containsAny(line, {"| FileCheck", "DEFINE:"});
      }
      parked |= suspect.kind == Suspect::Kind::ParkedRunLine;
      if (!broken && suspect.kind == Suspect::Kind::BrokenRunLine && contains(line, "FileCheck"))
        broken = &suspect;
      if (!first && isSurelyCheck(suspect))
        first = &suspect;
    }
    // Without a script, it may be the check file of a test elsewhere, or no test at all.
    if (!first || (!broken && (!hasScript || (namesFileCheck && !lacksPipe))))
      return;
    if (broken)
      return add(*broken, code::neverChecked,
                 "FileCheck never runs: lit needs this line to start with `RUN:`");
    add(*first, code::neverChecked,
        concat("FileCheck never runs: no RUN line pipes to it, so no directive here is checked",
               lacksPipe ? "; is a `|` missing?" : ""));
    if (parked)
      diagnostics_.back().severity = Severity::Hint;
  }

  bool isSurelyCheck(const Suspect &suspect) const {
    if (suspect.kind != Suspect::Kind::Unread || suspect.likeness != Suspect::Likeness::Certain)
      return false;
    std::string_view prefix = prefixOf(suspect);
    return (suspect.hasSuffix() || prefix.starts_with("CHECK")) && !prefixes_.isSwitchedOff(prefix);
  }

  const Document &document_;
  const Text &text_;
  std::span<const Suspect> suspects_;
  Prefixes prefixes_;
  std::vector<Diagnostic> diagnostics_;
};

} // namespace

std::vector<Diagnostic> lintUnreadLines(const Document &document,
                                        std::span<const Suspect> suspects) {
  return UnreadLines(document, suspects).lint();
}

bool judgeUnreadLinesAlike(const Document &a, const Document &b) {
  if (a.calls().size() != b.calls().size() || hasBareDirectives(a) != hasBareDirectives(b))
    return false;
  for (size_t call = 0; call < a.calls().size(); ++call) {
    const Call &x = a.calls()[call];
    const Call &y = b.calls()[call];
    if (x.location != y.location || x.name != y.name || x.arguments != y.arguments ||
        knowsAllPrefixes(x) != knowsAllPrefixes(y) ||
        a.checks(call).directives.empty() != b.checks(call).directives.empty())
      return false;
  }
  return true;
}

} // namespace filecheck::lints
