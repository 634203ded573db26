#include "core/features/verify/expectations.h"

#include "core/host/comments.h"
#include "core/syntax/check_file.h"
#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::verify {
namespace {

Span spanOf(size_t begin, size_t end) {
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

/// `+2` or `- 1`, at the start of `text`.
std::optional<int64_t> offsetAtStart(std::string_view text) {
  text = trim(text);
  if (!startsWithAny(text, {"+", "-"}))
    return std::nullopt;
  std::optional<int64_t> size = decimal<uint32_t>(leading(trim(text.substr(1)), isDigit));
  return size && text[0] == '-' ? -*size : size;
}

/// The first number that stands between two colons.
std::optional<uint32_t> spelledLine(std::string_view check) {
  for (size_t at = check.find(':'); at != npos; at = check.find(':', at + 1))
    if (std::string_view digits = leading(check.substr(at + 1), isDigit);
        !digits.empty() && check.substr(at + 1 + digits.size()).starts_with(':'))
      return decimal<uint32_t>(digits);
  return std::nullopt;
}

bool isOnlyExpectations(std::string_view line) {
  return trim(line).starts_with("//") && contains(line, "expected-");
}

/// Whether a comment can hold a message as it is.
bool isQuotable(std::string_view message) {
  return !containsAny(message, {"{{", "}}", "\\", "*/"}) && !reachesBeyondChecks(message);
}

/// Where the braces that open at `open` close, and how many they are.
std::pair<size_t, size_t> findCloser(std::string_view line, size_t open) {
  size_t braces = std::min(line.find_first_not_of('{', open), line.size()) - open;
  std::string opener(braces, '{'), closer(braces, '}');
  for (size_t at = open + braces, depth = 1; at < line.size(); ++at) {
    bool opens = line.substr(at).starts_with(opener), closes = line.substr(at).starts_with(closer);
    if (closes && --depth == 0)
      return {at, braces};
    depth += opens;
    at += opens || closes ? braces - 1 : 0;
  }
  return {npos, braces};
}

} // namespace

Expectations::Expectations(const Document &document) : document_(document), text_(document.text()) {
  std::string_view bytes = text_.bytes();
  for (size_t at = bytes.find('@'); at != npos; at = bytes.find('@', at + 1)) {
    constexpr size_t reach = 24;
    std::string_view rest = bytes.substr(at + 1, reach);
    rest.remove_prefix(rest.starts_with("LINE") ? 4 : 0);
    uint32_t line = text_.positionOf(at).line;
    if (std::optional<int64_t> offset = offsetAtStart(rest))
      offsets_.emplace_back(line, line + *offset);
    else if (auto number = decimal<uint32_t>(leading(rest, isDigit));
             number && contains(text_.line(line), "{{"))
      offsets_.emplace_back(0, int64_t{*number} - 1);
  }
  // A check that spells `t.c:12:3` holds that line in its place too.
  for (size_t call = 0; call < document.calls().size(); ++call)
    for (const Directive &directive : document.checks(call).directives)
      if (std::optional<uint32_t> number = spelledLine(text_.slice(directive.range()));
          number && *number <= text_.lineCount())
        offsets_.emplace_back(0, int64_t{*number} - 1);
}

std::optional<uint32_t> Expectations::targetOf(uint32_t line, std::string_view designator) const {
  if (designator.empty())
    return line;
  if (std::optional<int64_t> offset = offsetAtStart(designator.substr(1)))
    return line + *offset;
  if (!startsWithAny(designator, {"@below", "@above"}))
    return std::nullopt;
  do
    line += designator.starts_with("@below") ? 1 : -1;
  while (isOnlyExpectations(text_.line(line)));
  return line;
}

std::optional<Expectation> Expectations::find(uint32_t number, const Mismatch &missing) const {
  std::string_view line = text_.line(number);
  std::string word = '-' + missing.severity;
  for (size_t at = line.find(word); at != npos; at = line.find(word, at + 1)) {
    size_t end = at + word.size() + (line.substr(at + word.size()).starts_with("-re") ? 3 : 0);
    size_t open = line.find("{{", end);
    auto [close, braces] = findCloser(line, std::min(open, line.size()));
    // MLIR reads up to the last braces of the line.
    if (missing.isMlirs)
      close = line.rfind("}}"), braces = 2;
    if (open == npos || close == npos || close < open + braces ||
        trim(line.substr(open + braces, close - open - braces)) != trim(missing.text))
      continue;
    std::string_view between = trim(line.substr(end, open - end));
    std::string_view designator =
        between.starts_with('@') ? between.substr(0, between.find_first_of(" \t")) : "";
    return Expectation{
        number,
        spanOf(at - trailing(line.substr(0, at), isPrefixCharacter).size(), close + braces),
        spanOf(at + 1, end),
        spanOf(open + braces, close),
        targetOf(number, designator),
        between != designator};
  }
  return std::nullopt;
}

bool Expectations::mayShift(uint32_t line, uint32_t ignored) const {
  return (line == 0 || !text_.line(line - 1).ends_with('\\')) &&
         std::ranges::none_of(offsets_, [&](const auto &offset) {
           return offset.first != ignored && (offset.first < line) != (offset.second < line);
         });
}

bool Expectations::takesTrailingComment(uint32_t number) const {
  for (size_t call = 0; call < document_.calls().size(); ++call)
    if (document_.checks(call).firstFrom(number) != document_.checks(call).firstFrom(number + 1))
      return false;
  std::string_view line = trim(text_.line(number));
  return !line.ends_with('\\') && !containsAny(line, {"RUN:", "#error", "#warning"});
}

TextEdit Expectations::erase(uint32_t number, Span span) const {
  std::string_view line = text_.line(number), before = line.substr(0, span.begin);
  before.remove_suffix(trailing(before, isBlank).size());
  if (before.ends_with("//") && trim(line.substr(span.end)).empty()) {
    before.remove_suffix(2);
    before.remove_suffix(trailing(before, isBlank).size());
    span.end = line.size();
  }
  return {onLine(number, spanOf(before.size(), span.end)), ""};
}

std::vector<TextEdit> Expectations::add(uint32_t line, std::string_view prefix,
                                        const Mismatch &unexpected) const {
  auto comment = [&](std::string_view designator) {
    std::string words =
        fmt::format("{}-{}{} {{{{{}}}}}", prefix, unexpected.severity, designator, unexpected.text);
    // C89 has no other comments.
    return contains(text_.bytes(), "//") ? "// " + words : fmt::format("/* {} */", words);
  };
  uint32_t above = line;
  while (unexpected.isMlirs && above > 0 && isOnlyExpectations(text_.line(above - 1)))
    --above;
  // MLIR reads one comment on a line, and its tests have them above.
  bool trails =
      takesTrailingComment(line) &&
      (!unexpected.isMlirs || (!mayShift(above) && !contains(text_.line(line), "expected-")));
  if (!isQuotable(unexpected.text) || (!trails && !mayShift(above)))
    return {};

  std::vector<TextEdit> edits;
  if (Position end = text_.lineRange(line).end; trails)
    edits.push_back({{end, end}, ' ' + comment("")});
  else
    edits.push_back({onLine(above, {}), fmt::format("{}{}{}", leading(text_.line(line), isBlank),
                                                    comment(unexpected.isMlirs ? " @below" : "@+1"),
                                                    text_.lineEnding(line))});
  std::string nothing = fmt::format("{}-no-diagnostics", prefix);
  if (size_t at = text_.bytes().find(nothing); at != npos) {
    auto [number, column] = text_.positionOf(at);
    if (number == line)
      return {};
    edits.insert(number < line ? edits.begin() : edits.end(),
                 erase(number, spanOf(column, column + nothing.size())));
  }
  return edits;
}

std::vector<TextEdit> Expectations::reword(const Expectation &expectation,
                                           const Mismatch &unexpected) const {
  if (expectation.isCounted || !isQuotable(unexpected.text))
    return {};
  return {{onLine(expectation.line, expectation.severity), unexpected.severity},
          {onLine(expectation.line, expectation.text), unexpected.text}};
}

std::vector<TextEdit> Expectations::remove(const Expectation &expectation, bool isMlirs) const {
  if (expectation.isCounted)
    return {};
  uint32_t line = expectation.line;
  Range whole = onLine(line, expectation.whole);
  // Clang wants some comment of the prefix.
  std::string_view prefix =
      text_.slice(onLine(line, {expectation.whole.begin, expectation.severity.begin}));
  auto isElsewhere = [&](std::string_view severity) {
    std::string word = fmt::format("{}{}", prefix, severity);
    return contains(text_.bytes().substr(0, text_.offsetOf(whole.start)), word) ||
           contains(text_.bytes().substr(text_.offsetOf(whole.end)), word);
  };
  if (!isMlirs && std::ranges::none_of(Words{"error", "warning", "remark", "note"}, isElsewhere) &&
      !contains(text_.bytes(), "-verify="))
    return {{whole, fmt::format("{}no-diagnostics", prefix)}};

  TextEdit edit = erase(line, expectation.whole);
  if (edit.range == text_.lineRange(line) && line + 1 < text_.lineCount() && mayShift(line, line) &&
      mayShift(line + 1, line))
    edit.range.end = {line + 1, 0};
  return {edit};
}

} // namespace filecheck::verify
