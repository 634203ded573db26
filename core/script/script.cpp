#include "core/script/script.h"

#include "core/script/condition.h"
#include "core/text/characters.h"
#include "core/text/scanner.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <fmt/format.h>
#include <utility>

namespace filecheck {
namespace {

constexpr std::array<std::string_view, 8> spellings{
    "RUN:",         "DEFINE:", "REDEFINE:",      "REQUIRES:",
    "UNSUPPORTED:", "XFAIL:",  "ALLOW_RETRIES:", "END."};

/// The largest real script has about 550 commands.
constexpr size_t maxSteps = 10000;
constexpr size_t maxScriptBytes = 1 << 20;

/// Finds the leftmost keyword of each line in `[first, end)`.
std::vector<ScriptLine> scanLines(const Text &text, uint32_t first, uint32_t end) {
  const char *base = text.bytes().data();
  const char *limit = base + text.lineStart(end);
  std::vector<std::pair<Position, Keyword>> hits;
  for (size_t index = 0; index < spellings.size(); ++index) {
    std::string_view word = spellings[index];
    const char *from = base + text.lineStart(first);
    while (const void *hit = ::memmem(from, limit - from, word.data(), word.size())) {
      Position start = text.positionOf(static_cast<const char *>(hit) - base);
      hits.emplace_back(start, static_cast<Keyword>(index));
      from = base + text.lineStart(start.line + 1);
    }
  }
  std::ranges::sort(hits);
  std::vector<ScriptLine> lines;
  uint32_t taken = UINT32_MAX;
  for (auto [start, keyword] : hits) {
    if (std::exchange(taken, start.line) == start.line)
      continue;
    std::string_view rest = text.line(start.line).substr(start.column);
    if (keyword != Keyword::End || trim(rest) == spellingOf(Keyword::End))
      lines.push_back({keyword, start, std::string(rest)});
  }
  return lines;
}

/// Replaces `%(line)`, `%(line+N)` and `%(line-N)`.
Spelled withLineNumbers(const Spelled &value, uint32_t line) {
  constexpr std::string_view opener = "%(line";
  std::string_view text = value.text();
  Spelled result;
  size_t copied = 0;
  for (size_t at = text.find(opener); at != std::string::npos; at = text.find(opener, at + 1)) {
    size_t begin = at + opener.size();
    size_t close = text.find_first_not_of(" +-0123456789", begin);
    if (close == std::string::npos || text[close] != ')')
      continue;
    std::string_view offset = trim(text.substr(begin, close - begin));
    uint32_t distance = 0;
    if (close != begin) {
      if (!offset.starts_with('+') && !offset.starts_with('-'))
        continue;
      std::string_view digits = trim(offset.substr(1));
      auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), distance);
      if (error != std::errc() || end != text.data() + close)
        continue;
    }
    result.append(value, copied, at);
    result.append(fmt::format("{}", int64_t{line} + 1 +
                                        (offset.starts_with('-') ? -1 : 1) * int64_t{distance}));
    copied = close + 1;
  }
  result.append(value, copied);
  return result;
}

bool isSubstitutionName(std::string_view name) {
  if (name.size() < 4 || !name.starts_with("%{") || !name.ends_with('}'))
    return false;
  name = name.substr(2, name.size() - 3);
  return (isLetter(name[0]) || name[0] == '_') &&
         std::ranges::all_of(name, [](char c) { return isPrefixCharacter(c) || c == ':'; });
}

class ScriptReader {
public:
  explicit ScriptReader(bool forEarlyLit) : script_{.forEarlyLit = forEarlyLit} {}

  Script read(std::vector<ScriptLine> lines, const Text &text) {
    auto end = std::ranges::find(lines, Keyword::End, &ScriptLine::keyword);
    lines.erase(end == lines.end() ? end : end + 1, lines.end());
    size_t size = 0;
    for (const ScriptLine &line : lines) {
      size += line.text.size();
      if (size > maxScriptBytes || script_.steps.size() > maxSteps) {
        // Part of a script must never run, so none of it is kept.
        script_ = {.steps = {{Keyword::Run, line.range()}}, .forEarlyLit = script_.forEarlyLit};
        fail(line.range(),
             fmt::format("the script is larger than the limit of {} commands or {} MB", maxSteps,
                         maxScriptBytes >> 20));
        script_.lines = std::move(lines);
        return std::move(script_);
      }
      readLine(line);
    }
    failIfContinued();
    for (const Conditions &list : conditions_)
      if (list.open)
        fail(*list.open, "this line ends in `\\`, but no line continues it");
    for (Step &step : script_.steps)
      if (step.keyword != Keyword::Run)
        splitDefinition(step);
    script_.lines = std::move(lines);
    if (script_.mentions("split-file"))
      script_.parts = findParts(text);
    return std::move(script_);
  }

private:
  struct Conditions {
    std::vector<std::string> Script::*expressions;
    std::optional<Range> open; ///< The line whose last expression goes on.
  };

  void fail(Range range, std::string message) {
    script_.errors.push_back({range, std::move(message)});
  }

  void failIfContinued() {
    if (continued_)
      fail(*continued_, fmt::format("this line ends in `\\`, but no `{}` line continues it",
                                    spellingOf(script_.steps.back().keyword)));
    continued_.reset();
  }

  void readLine(const ScriptLine &line) {
    std::string_view value = std::string_view(line.text).substr(spellingOf(line.keyword).size());
    switch (line.keyword) {
    case Keyword::Define:
    case Keyword::Redefine:
      // One that is well formed shows that the lit is not so early after all.
      if (script_.forEarlyLit && !continued_ && !trim(value).starts_with("%{"))
        return;
      [[fallthrough]];
    case Keyword::Run:
      return readStep(line, value);
    case Keyword::Requires:
      return readConditions(line, value, conditions_[0]);
    case Keyword::Unsupported:
      return readConditions(line, value, conditions_[1]);
    case Keyword::Xfail:
      return readConditions(line, value, conditions_[2]);
    case Keyword::AllowRetries:
      return readRetries(line, trim(value));
    case Keyword::End:
      return;
    }
  }

  void readStep(const ScriptLine &line, std::string_view value) {
    Range range = line.range();
    Position start{range.end.line, range.end.column - static_cast<uint32_t>(value.size())};
    Spelled piece = withLineNumbers(Spelled(value, start), start.line);
    piece = piece.slice(0, piece.text().find_last_not_of(" \t\r\v\f") + 1);
    bool goesOn = piece.text().ends_with('\\');
    if (goesOn)
      piece = piece.slice(0, piece.size() - 1);

    if (continued_ && script_.steps.back().keyword != line.keyword)
      failIfContinued();
    if (!continued_)
      script_.steps.push_back({line.keyword, range});
    Step &step = script_.steps.back();
    step.range.end = range.end;
    if (line.keyword == Keyword::Run) {
      step.text.append(piece);
    } else {
      if (continued_ && !goesOn && piece.empty())
        fail(range, "a definition cannot go on in an empty line");
      step.text.append(continued_ ? " " : "");
      step.text.append(piece.trimmed());
    }
    continued_ = goesOn ? std::optional(range) : std::nullopt;
  }

  void splitDefinition(Step &step) {
    size_t equals = step.text.text().find('=');
    std::string name = step.text.slice(0, equals).trimmed().text();
    if (equals == std::string::npos || !isSubstitutionName(name))
      return fail(step.range,
                  fmt::format("expected `{} %{{name}} = value`", spellingOf(step.keyword)));
    step.name = name;
    step.text = step.text.slice(equals + 1).trimmed();
  }

  void readConditions(const ScriptLine &line, std::string_view value, Conditions &list) {
    std::vector<std::string> &expressions = script_.*list.expressions;
    for (std::string_view part : split(value, ',')) {
      part = trim(part);
      if (part.empty())
        continue;
      if (!list.open)
        expressions.emplace_back();
      std::string &expression = expressions.back();
      expression += part;
      list.open.reset();
      if (expression.ends_with('\\')) {
        expression.pop_back();
        list.open = line.range();
      } else if (expression != "*" && !script_.forEarlyLit && !evaluateCondition(expression, {})) {
        fail(line.range(), fmt::format("`{}` is not an expression of features", expression));
      }
    }
  }

  void readRetries(const ScriptLine &line, std::string_view value) {
    std::optional retries = decimal<uint32_t>(value);
    script_.retries = retries.value_or(0);
    if (!retries)
      fail(line.range(), "`ALLOW_RETRIES:` takes a number");
    else if (std::exchange(sawRetries_, true))
      fail(line.range(), "a test may have only one `ALLOW_RETRIES:` line");
  }

  Script script_;
  std::optional<Range> continued_; ///< The last line of a step that goes on.
  std::array<Conditions, 3> conditions_{
      {{&Script::required}, {&Script::unsupported}, {&Script::expectedFailures}}};
  bool sawRetries_ = false;
};

} // namespace

std::string_view spellingOf(Keyword keyword) { return spellings[static_cast<size_t>(keyword)]; }

std::vector<const Step *> Script::commands() const {
  std::vector<const Step *> result;
  for (const Step &step : steps)
    if (step.keyword == Keyword::Run)
      result.push_back(&step);
  return result;
}

std::string Script::identity() const {
  std::string result;
  for (const ScriptLine &line : lines)
    result += line.text + '\n';
  // The commands of a file without RUN lines come from elsewhere.
  if (lines.empty())
    for (const Step &step : steps)
      result += step.text.text() + step.condition + '\n';
  return result;
}

bool Script::mentions(std::string_view text) const {
  return std::ranges::any_of(
      steps, [&](const Step &step) { return step.text.text().find(text) != std::string::npos; });
}

Script parseScript(const Text &text, bool forEarlyLit) {
  return ScriptReader(forEarlyLit).read(scanLines(text, 0, text.lineCount()), text);
}

std::optional<Script> editScript(const Script &script, const Text &before, const Text &after) {
  auto [first, oldEnd, newEnd] = changedLines(before, after);
  auto lineOf = [](const ScriptLine &line) { return line.start.line; };
  auto replacedBegin = std::ranges::lower_bound(script.lines, first, {}, lineOf);
  auto replacedEnd = std::ranges::lower_bound(script.lines, oldEnd, {}, lineOf);
  if (!script.lines.empty() && script.lines.back().keyword == Keyword::End) {
    // What follows `END.` was never read.
    if (replacedBegin != replacedEnd && replacedEnd == script.lines.end())
      return parseScript(after, script.forEarlyLit);
    if (replacedBegin == script.lines.end())
      newEnd = oldEnd = first;
  }

  std::vector<ScriptLine> lines = scanLines(after, first, newEnd);
  bool moved = oldEnd != newEnd && replacedEnd != script.lines.end();
  if (lines.empty() && replacedBegin == replacedEnd && !moved &&
      (!script.mentions("split-file") || findParts(after) == script.parts))
    return std::nullopt;

  lines.insert(lines.begin(), script.lines.begin(), replacedBegin);
  for (ScriptLine line : std::span(replacedEnd, script.lines.end())) {
    line.start.line += newEnd - oldEnd;
    lines.push_back(std::move(line));
  }
  return ScriptReader(script.forEarlyLit).read(std::move(lines), after);
}

std::string_view keywordEnding(std::string_view text) {
  const auto *found =
      std::ranges::find_if(spellings, [&](auto word) { return text.ends_with(word); });
  return found == spellings.end() ? "" : *found;
}

} // namespace filecheck
