#include "core/features/lints/dead_prefixes.h"

#include "core/edit/line_edits.h"
#include "core/features/lints/codes.h"
#include "core/host/comments.h"
#include "core/model/wording.h"
#include "core/script/test_setup.h"
#include "core/syntax/check_file.h"
#include "core/text/sorted.h"
#include "core/text/substrings.h"

#include <fmt/format.h>
#include <utility>

namespace filecheck::lints {
namespace {

using Confidence = UnreadLine::Confidence;

/// A typo on up to this many lines earns a warning on each.
constexpr size_t maxTypos = 10;
/// Every diagnostic is sent again on each keystroke.
constexpr size_t maxFadedRanges = 300;
/// So many lines are left from a RUN line that has gone, and were not meant for another prefix.
constexpr size_t maxGuessedRenames = 500;
constexpr size_t maxCallsOffered = 3;

bool anyHas(const std::vector<std::string_view> &lines, std::string_view word) {
  return std::ranges::any_of(
      lines, [&](std::string_view line) { return containsWord(line, word, isPrefixCharacter); });
}

/// Whether each stretch of the lines stands under a remark on what is yet to be. A slip of a finger
/// is no way to put them off.
bool arePutOff(const Text &text, std::string_view prefix, std::span<const UnreadLine *const> lines,
               const Prefixes &prefixes) {
  if (auto nearest = prefixes.nearest(prefix);
      nearest && differByFingerSlip(skeletonOf(prefix), skeletonOf(nearest->prefix)))
    return false;
  uint32_t next = none;
  return std::ranges::all_of(lines, [&](const UnreadLine *unread) {
    std::string_view above = unread->line > 0 ? text.line(unread->line - 1) : "";
    return std::exchange(next, unread->line + 1) == unread->line ||
           startsWithAny(above.substr(startOf(above).column), {"TODO", "FIXME", "Ideally"});
  });
}

Fix renameFix(std::span<const UnreadLine *const> lines, std::string_view prefix, bool certain) {
  Fix fix{fmt::format("Use {}{}", quote(prefix),
                      lines.size() > 1 ? fmt::format(" on all {} lines", lines.size()) : ""),
          {},
          certain};
  for (const UnreadLine *unread : lines) {
    uint32_t column = unread->head.begin;
    fix.edits.push_back(
        {onLine(unread->line, {column, column + unread->prefixSize}), std::string(prefix)});
  }
  return fix;
}

std::optional<Fix> deletionFix(const Text &text, std::span<const UnreadLine *const> lines) {
  Fix fix{fmt::format("{} {}", "Delete",
                      lines.size() == 1 ? "this line" : fmt::format("all {} lines", lines.size()))};
  for (const UnreadLine *unread : lines) {
    auto edit = removeDirective(text, {.line = unread->line, .column = unread->head.begin});
    if (!edit)
      return std::nullopt;
    fix.edits.push_back(std::move(*edit));
  }
  return fix;
}

/// The edit that adds `prefix` to a call, if this document spells the call.
std::optional<TextEdit> enable(const Document &document, size_t index, std::string_view prefix) {
  const Call &call = document.calls()[index];
  if (!call.location.file.empty() || call.negated ||
      !contains(document.text().slice(call.location.range), "FileCheck"))
    return std::nullopt;
  auto insert = [](const Location &after, std::string text) {
    return TextEdit{{after.range.end, after.range.end}, std::move(text)};
  };
  if (call.flags().hasDefaultPrefix())
    return insert(call.location, fmt::format("{}{}",
                                             document.checks(index).directives.empty()
                                                 ? " --check-prefix="
                                                 : " --check-prefixes=CHECK,",
                                             prefix));
  const FlagValue &last = call.flags().prefixes.back();
  std::optional<Location> place = call.locate(last);
  if (place && place->file.empty() && contains(call.arguments[last.argument].text, "-prefixes="))
    return insert(*place, fmt::format(",{}", prefix));
  return insert(call.location, fmt::format(" --check-prefix={}", prefix));
}

void addEnablingFixes(const Document &document, std::string_view prefix, uint32_t line,
                      std::vector<Fix> &fixes) {
  size_t offered = 0;
  for (size_t call = 0; call < document.calls().size() && offered < maxCallsOffered; ++call) {
    auto edit = enable(document, call, prefix);
    if (!edit || !document.calls()[call].checkLines.contains(line))
      continue;
    appendIfNew(fixes, {fmt::format("Enable {} on {}", quote(prefix), document.calls()[call].name),
                        {std::move(*edit)}});
    ++offered;
  }
}

} // namespace

Range deadRange(const Text &text, const UnreadLine &unread) {
  return {{unread.line, unread.head.begin}, text.lineRange(unread.line).end};
}

void excuseIfLeftToCopy(const Text &text, const TestSetup &setup, Diagnostic &lint) {
  if (lint.code != code::deadPrefix || lint.severity != Severity::Warning)
    return;
  auto copy = setup.copies.find(withoutSuffix(leading(text.slice(lint.range), isPrefixCharacter)));
  if (copy == setup.copies.end())
    return;
  lint.severity = Severity::Hint;
  lint.message = fmt::format("no RUN line enables {} here, but one does in the copy {}",
                             quote(copy->first), quote(copy->second));
  for (Fix &fix : lint.fixes)
    fix.certain = false;
}

DeadPrefixes::DeadPrefixes(const Document &document, const Prefixes &prefixes,
                           std::span<const UnreadLine> unreadLines)
    : document_(document), prefixes_(prefixes) {
  for (const UnreadLine &unread : unreadLines) {
    if (unread.kind == UnreadLine::Kind::RunLine)
      runLines_.push_back(document.text().line(unread.line));
    else if (unread.kind <= UnreadLine::Kind::BrokenRunLine)
      parkedRunLines_.push_back(document.text().line(unread.line));
  }
}

bool DeadPrefixes::isNamedInScript(std::string_view word) const {
  return !prefixes_.has(word) && anyHas(runLines_, word);
}

void DeadPrefixes::add(const UnreadLine &unread) {
  lines_[document_.text().line(unread.line).substr(unread.head.begin, unread.prefixSize)].push_back(
      &unread);
}

void DeadPrefixes::report(std::vector<Diagnostic> &diagnostics) {
  for (const auto &[prefix, lines] : lines_)
    report(prefix, lines, diagnostics);
}

std::optional<Severity> DeadPrefixes::severityOf(std::string_view prefix, const Lines &lines,
                                                 bool isTypo) const {
  Confidence best = Confidence::Prose;
  bool hasCode = false;
  for (const UnreadLine *unread : lines) {
    best = std::max(best, unread->confidence);
    if (best == Confidence::Certain)
      break;
    hasCode |= looksLikeCode(document_.text().line(unread->line).substr(unread->head.end));
  }
  bool related = isTypo || contains(prefix, "CHECK") || prefixes_.hasRelative(prefix);
  bool sure = best == Confidence::Certain || (best >= Confidence::Possible && related) ||
              (best == Confidence::Likely && hasCode) || (isTypo && prefix.size() >= 5);
  // Under `not`, the checks are meant to be wrong.
  if (sure && std::ranges::all_of(document_.calls(), &Call::negated) && !isNamedInScript(prefix))
    return Severity::Hint;
  // Then nothing is checked at all, whatever the reason.
  if (readsNoLine() && !isNamedInScript(prefix) &&
      (sure || (best >= Confidence::Possible && (hasCode || lines.size() > 1))))
    return Severity::Warning;
  bool parked = anyHas(parkedRunLines_, prefix);
  if ((!sure && !parked && best < Confidence::Likely) || isNamedInScript(prefix))
    return std::nullopt;
  bool isDeliberate = parked || prefixes_.isSwitchedOff(prefix) ||
                      arePutOff(document_.text(), prefix, lines, prefixes_);
  return sure && !isDeliberate ? Severity::Warning : Severity::Hint;
}

bool DeadPrefixes::readsNoLine() const {
  for (size_t call = 0; call < document_.calls().size(); ++call)
    if (!document_.checks(call).directives.empty())
      return false;
  return true;
}

/// A prefix that every call enables.
std::string_view DeadPrefixes::sharedPrefix() const {
  for (const FlagValue &prefix : document_.calls().front().flags().prefixes)
    if (std::ranges::all_of(document_.calls(),
                            [&](const Call &call) { return call.flags().enables(prefix.text); }))
      return prefix.text;
  return {};
}

void DeadPrefixes::report(std::string_view prefix, const Lines &lines,
                          std::vector<Diagnostic> &diagnostics) {
  std::optional<Prefixes::Nearest> nearest = prefixes_.nearest(prefix);
  bool isTypo = nearest && nearest->isTypo;
  std::optional<Severity> severity = severityOf(prefix, lines, isTypo);
  if (!severity)
    return;
  std::string_view meant = nearest ? nearest->prefix : sharedPrefix();
  Diagnostic model{
      {},
      *severity,
      code::deadPrefix,
      fmt::format("{} enables {}",
                  document_.calls().front().name.starts_with("RUN") ? "no RUN line" : "no call",
                  quote(prefix))};
  model.unnecessary = true;
  std::string suggestion = meant.empty() ? ""
                           : isTypo      ? fmt::format("; did you mean {}?", quote(meant))
                           : nearest
                               ? fmt::format("; the nearest that one does is {}", quote(meant))
                               : fmt::format("; every call reads {}", quote(meant));

  bool certain = nearest && nearest->isCertain && !prefixes_.isSwitchedOff(prefix) &&
                 !arePutOff(document_.text(), prefix, lines, prefixes_);
  // Lines may be numbered, here or in the output.
  std::optional<Fix> deletion =
      isTypo || containsAny(document_.text().bytes(), {"@LINE", "@+", "@-"})
          ? std::nullopt
          : deletionFix(document_.text(), lines);
  bool oneByOne = isTypo && lines.size() <= maxTypos;
  for (const UnreadLine *const &unread : std::span(lines).first(oneByOne ? lines.size() : 1)) {
    Diagnostic diagnostic = model;
    diagnostic.range = deadRange(document_.text(), *unread);
    diagnostic.message += fmt::format(
        ", so FileCheck does not read {}{}",
        oneByOne || lines.size() == 1 ? "this line" : fmt::format("its {} lines", lines.size()),
        suggestion);
    if (!meant.empty() && oneByOne)
      diagnostic.fixes.push_back(renameFix({&unread, 1}, meant, certain));
    if (!meant.empty() && (isTypo || lines.size() <= maxGuessedRenames))
      appendIfNew(diagnostic.fixes, renameFix(lines, meant, certain));
    addEnablingFixes(document_, prefix, unread->line, diagnostic.fixes);
    if (deletion)
      diagnostic.fixes.push_back(*deletion);
    diagnostics.push_back(std::move(diagnostic));
  }
  if (!oneByOne) {
    model.severity = Severity::Hint;
    model.message += isTypo ? suggestion : "";
    model.notes.push_back({{diagnostics.back().range}, "its first line"});
    fade(model, lines, diagnostics);
  }
}

/// One diagnostic for each stretch of lines after the first.
void DeadPrefixes::fade(const Diagnostic &model, const Lines &lines,
                        std::vector<Diagnostic> &diagnostics) {
  const Text &text = document_.text();
  for (size_t at = 1; at < lines.size(); ++at) {
    const UnreadLine &unread = *lines[at];
    // A range over several lines would also fade the code before a trailing comment.
    if (at > 1 && unread.line == lines[at - 1]->line + 1 &&
        startOf(text.line(unread.line)).column == unread.head.begin) {
      diagnostics.back().range.end = text.lineRange(unread.line).end;
    } else if (++faded_ > maxFadedRanges) {
      return;
    } else {
      diagnostics.emplace_back(model).range = deadRange(text, unread);
    }
  }
}

} // namespace filecheck::lints
