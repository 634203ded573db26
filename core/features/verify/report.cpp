// Clang lists its mismatches under headings, which differ between versions, and MLIR has a line
// each:
//
//   error: diagnostics with 'error' severity expected but not seen:
//     File t.c Line 6 (directive at t.c:5) 'expected-error': use of
//   t.mlir:2:34: error: unexpected error: use of undeclared SSA value name
//   within split at t.mlir:10 offset :2:4: error: expected remark "x" was not produced
#include "core/features/verify/report.h"

#include "core/text/scanner.h"
#include "core/text/substrings.h"

namespace filecheck::verify {
namespace {

/// Takes the text up to `end` from the start of `text`, and `end` too. Absent if there is no `end`.
std::optional<std::string_view> takeUpTo(std::string_view &text, std::string_view end) {
  size_t at = text.find(end);
  if (at == npos)
    return std::nullopt;
  std::string_view taken = text.substr(0, at);
  text.remove_prefix(at + end.size());
  return taken;
}

uint32_t numberAtStart(std::string_view text) {
  return decimal<uint32_t>(leading(text, isDigit)).value_or(0);
}

/// `file:line`.
ReportedLine placeOf(std::string_view text) {
  size_t colon = text.rfind(':');
  return {std::string(text.substr(0, colon)),
          colon == npos ? 0 : numberAtStart(text.substr(colon + 1))};
}

/// What the entries under a heading of Clang's share.
std::optional<Mismatch> readHeading(std::string_view line) {
  bool isMissing = contains(line, " expected but not seen:");
  if ((!isMissing && !contains(line, " seen but not expected:")) || !takeUpTo(line, "'"))
    return std::nullopt;
  std::string_view name = takeUpTo(line, "'").value_or("");
  return Mismatch{isMissing ? Mismatch::Kind::Missing : Mismatch::Kind::Unexpected,
                  std::string(trailing(name, isLetter))};
}

Mismatch readEntry(std::string_view line, Mismatch mismatch) {
  std::string_view head = takeUpTo(line, ": ").value_or("");
  mismatch.text = line;
  if (takeUpTo(head, "(directive at "))
    mismatch.place = placeOf(head.substr(0, head.rfind(')')));
  else if (auto file = takeUpTo(head, "File ") ? takeUpTo(head, " Line ") : std::nullopt)
    mismatch.place = {std::string(*file), numberAtStart(head)};
  return mismatch;
}

std::optional<Mismatch> readMlirLine(std::string_view line) {
  std::optional<std::string_view> head = takeUpTo(line, ": error: ");
  if (!head)
    return std::nullopt;
  Mismatch mismatch{.place = placeOf(head->substr(0, head->rfind(':'))), .isMlirs = true};
  if (auto start =
          takeUpTo(*head, "within split at ") ? takeUpTo(*head, " offset :") : std::nullopt) {
    mismatch.place = placeOf(*start);
    mismatch.place.line += numberAtStart(*head) - 1;
  }
  constexpr std::string_view notProduced = "\" was not produced";
  if (line.starts_with("unexpected ") && takeUpTo(line, " ")) {
    mismatch.severity = takeUpTo(line, ": ").value_or("");
    mismatch.text = line;
  } else if (line.starts_with("expected ") && line.ends_with(notProduced) && takeUpTo(line, " ")) {
    line.remove_suffix(notProduced.size());
    mismatch.kind = Mismatch::Kind::Missing;
    mismatch.severity = takeUpTo(line, " \"").value_or("");
    mismatch.text = line;
  } else if (contains(line, "' diagnostic emitted when expecting a '") && takeUpTo(line, "'")) {
    mismatch.kind = Mismatch::Kind::OtherSeverity;
    mismatch.severity = leading(line, isLetter);
  }
  return isOneOf(mismatch.severity, {"error", "warning", "remark", "note"})
             ? std::optional(mismatch)
             : std::nullopt;
}

} // namespace

std::vector<Mismatch> readReport(std::string_view report) {
  std::vector<Mismatch> mismatches;
  std::optional<Mismatch> heading;
  for (std::string_view line : split(report, '\n')) {
    if (heading && startsWithAny(line, {"  File ", "  Line ", "  (frontend)"}))
      mismatches.push_back(readEntry(line, *heading));
    else if (std::optional<Mismatch> next = readHeading(line))
      heading = next;
    else if (std::optional<Mismatch> mismatch = readMlirLine(line))
      mismatches.push_back(std::move(*mismatch));
  }
  return mismatches;
}

} // namespace filecheck::verify
