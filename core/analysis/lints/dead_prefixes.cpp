#include "core/analysis/lints/dead_prefixes.h"

#include "core/analysis/lints/codes.h"
#include "core/analysis/lints/comments.h"
#include "core/analysis/lints/words.h"
#include "core/analysis/wording.h"
#include "core/syntax/check_file.h"
#include "core/text/concat.h"
#include "core/text/sorted.h"

namespace filecheck::lints {
namespace {

using Likeness = Suspect::Likeness;

/// A typo on up to this many lines earns a warning on each.
constexpr size_t maxTypos = 10;
/// Every diagnostic is sent again on each keystroke.
constexpr size_t maxFadedRanges = 300;
constexpr size_t maxCallsOffered = 3;

bool anyHas(const std::vector<std::string_view> &lines, std::string_view word) {
  return std::ranges::any_of(
      lines, [&](std::string_view line) { return containsWord(line, word, isPrefixCharacter); });
}

Fix renameFix(std::span<const Suspect *const> lines, std::string_view prefix) {
  Fix fix{concat("Use ", quote(prefix),
                 lines.size() > 1 ? concat(" on all ", lines.size(), " lines") : "")};
  for (const Suspect *suspect : lines) {
    uint32_t column = suspect->head.begin;
    fix.edits.push_back(
        {onLine(suspect->line, {column, column + suspect->prefixSize}), std::string(prefix)});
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
    return insert(call.location,
                  concat(document.checks(index).directives.empty() ? " --check-prefix="
                                                                   : " --check-prefixes=CHECK,",
                         prefix));
  const FlagValue &last = call.flags().prefixes.back();
  std::optional<Location> place = call.locate(last);
  if (place && place->file.empty() && contains(call.arguments[last.argument].text, "-prefixes="))
    return insert(*place, concat(',', prefix));
  return insert(call.location, concat(" --check-prefix=", prefix));
}

void addEnablingFixes(const Document &document, std::string_view prefix, uint32_t line,
                      std::vector<Fix> &fixes) {
  size_t offered = 0;
  for (size_t call = 0; call < document.calls().size() && offered < maxCallsOffered; ++call) {
    auto edit = enable(document, call, prefix);
    if (!edit || !document.calls()[call].checkLines.contains(line))
      continue;
    appendIfNew(fixes, {concat("Enable ", quote(prefix), " on ", document.calls()[call].name),
                        {std::move(*edit)}});
    ++offered;
  }
}

} // namespace

Range deadRange(const Text &text, const Suspect &suspect) {
  return {{suspect.line, suspect.head.begin}, text.lineRange(suspect.line).end};
}

DeadPrefixes::DeadPrefixes(const Document &document, const Prefixes &prefixes,
                           std::span<const Suspect> suspects)
    : document_(document), prefixes_(prefixes) {
  for (const Suspect &suspect : suspects) {
    if (suspect.kind == Suspect::Kind::RunLine)
      runLines_.push_back(document.text().line(suspect.line));
    else if (suspect.kind <= Suspect::Kind::BrokenRunLine)
      parkedRunLines_.push_back(document.text().line(suspect.line));
  }
}

bool DeadPrefixes::isNamedInScript(std::string_view word) const {
  return !prefixes_.has(word) && anyHas(runLines_, word);
}

void DeadPrefixes::add(const Suspect &suspect) {
  lines_[document_.text().line(suspect.line).substr(suspect.head.begin, suspect.prefixSize)]
      .push_back(&suspect);
}

void DeadPrefixes::report(std::vector<Diagnostic> &diagnostics) {
  for (const auto &[prefix, lines] : lines_)
    report(prefix, lines, diagnostics);
}

std::optional<Severity> DeadPrefixes::severityOf(std::string_view prefix, const Lines &lines,
                                                 bool isTypo) const {
  Likeness best = Likeness::Prose;
  bool hasCode = false;
  for (const Suspect *suspect : lines) {
    best = std::max(best, suspect->likeness);
    if (best == Likeness::Certain)
      break;
    hasCode |= looksLikeCode(document_.text().line(suspect->line).substr(suspect->head.end));
  }
  bool related = isTypo || contains(prefix, "CHECK") || prefixes_.hasRelative(prefix);
  bool sure = best == Likeness::Certain || (best >= Likeness::Possible && related) ||
              (best == Likeness::Likely && hasCode) || (isTypo && prefix.size() >= 5);
  bool parked = anyHas(parkedRunLines_, prefix);
  if ((!sure && !parked && best < Likeness::Likely) || isNamedInScript(prefix))
    return std::nullopt;
  return sure && !parked && !prefixes_.isSwitchedOff(prefix) ? Severity::Warning : Severity::Hint;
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
  Diagnostic model{{}, *severity, code::deadPrefix, concat("no RUN line enables ", quote(prefix))};
  model.unnecessary = true;
  std::string suggestion = meant.empty() ? ""
                           : isTypo      ? concat("; did you mean ", quote(meant), "?")
                           : nearest     ? concat("; the nearest that one does is ", quote(meant))
                                         : concat("; every call reads ", quote(meant));

  bool oneByOne = isTypo && lines.size() <= maxTypos;
  for (const Suspect *const &suspect : std::span(lines).first(oneByOne ? lines.size() : 1)) {
    Diagnostic diagnostic = model;
    diagnostic.range = deadRange(document_.text(), *suspect);
    diagnostic.message +=
        concat(", so FileCheck does not read ",
               oneByOne || lines.size() == 1 ? "this line" : concat("its ", lines.size(), " lines"),
               suggestion);
    if (!meant.empty() && oneByOne)
      diagnostic.fixes.push_back(renameFix({&suspect, 1}, meant));
    if (!meant.empty())
      appendIfNew(diagnostic.fixes, renameFix(lines, meant));
    addEnablingFixes(document_, prefix, suspect->line, diagnostic.fixes);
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
    const Suspect &suspect = *lines[at];
    // A range over several lines would also fade the code before a trailing comment.
    if (at > 1 && suspect.line == lines[at - 1]->line + 1 &&
        startOf(text.line(suspect.line)).column == suspect.head.begin) {
      diagnostics.back().range.end = text.lineRange(suspect.line).end;
    } else if (++faded_ > maxFadedRanges) {
      return;
    } else {
      diagnostics.emplace_back(model).range = deadRange(text, suspect);
    }
  }
}

} // namespace filecheck::lints
