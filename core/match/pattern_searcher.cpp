#include "core/match/pattern_searcher.h"

#include "core/syntax/arithmetic.h"
#include "core/syntax/numbers.h"

#include <algorithm>

namespace filecheck {
namespace {

// FileCheck pastes values into a regex, and an empty regex is invalid and so matches nothing.
bool isEmptyRegex(const regex::Program &program, std::span<const std::string_view> holes) {
  return std::ranges::all_of(program.code, [&](const regex::Instruction &instruction) {
    return instruction.op == regex::Op::Accept ||
           (instruction.op == regex::Op::Hole && holes[instruction.operand].empty());
  });
}

void readCaptures(const Pattern &pattern, const regex::Searcher &searcher, std::string_view subject,
                  std::span<std::string_view> values) {
  for (size_t index = 0; index < values.size(); ++index) {
    const Mention &mention = pattern.mentions[index];
    if (mention.role == Mention::Role::BackReference) {
      size_t definition = index - 1;
      while (pattern.mentions[definition].variable != mention.variable)
        --definition;
      values[index] = values[definition];
    } else if (uint32_t slot = pattern.pieces[mention.piece].slot;
               mention.defines() && slot != none) {
      Span span = searcher.group(slot);
      values[index] = subject.substr(span.begin, span.size());
    }
  }
}

bool capturesFitIn64Bits(const CheckFile &checks, const Pattern &pattern,
                         std::span<const std::string_view> values) {
  return std::ranges::all_of(pattern.numbers, [&](const NumericBlock &block) {
    uint32_t mention = pattern.pieces[block.piece].mention;
    if (mention == none || !values[mention].data())
      return true;
    NumberFormat format = checks.formats[pattern.mentions[mention].variable];
    return fitsIn64Bits(values[mention], format.isHex() ? 16 : 10, format.conversion == 'd');
  });
}

/// Leaves `searcher` at the match that starts last on the line of its present one. Returns how far
/// into `subject` that search started.
uint32_t findLastOnLine(regex::Searcher &searcher, const regex::Program &program,
                        std::string_view subject, std::span<const std::string_view> holes) {
  // A search takes its own start for that of a line.
  if (std::ranges::any_of(program.code, [](const regex::Instruction &instruction) {
        return instruction.op == regex::Op::Anchor && instruction.anchor != regex::Anchor::LineEnd;
      }))
    return 0;
  uint32_t last = searcher.match().begin;
  std::string_view line = subject.substr(0, subject.find('\n', last));
  // Each try costs a search of the line.
  constexpr int maxTries = 500;
  for (int tries = 0;
       tries < maxTries && last < line.size() &&
       searcher.search(program, line.substr(last + 1), holes) == regex::Searcher::Result::Found;
       ++tries)
    last += 1 + searcher.match().begin;
  searcher.search(program, subject.substr(last), holes);
  return last;
}

} // namespace

std::vector<std::optional<std::string>> evaluateNumbers(const CheckFile &checks, uint32_t directive,
                                                        std::span<const std::string_view> values) {
  const Pattern &pattern = checks.pattern(directive);
  std::optional<uint32_t> line;
  if (directive < checks.directives.size())
    line = checks.lineNumber(checks.directives[directive]);
  std::vector<std::optional<std::string>> texts;
  texts.reserve(pattern.numbers.size());
  for (const NumericBlock &block : pattern.numbers)
    texts.push_back(block.expression.empty() ? std::nullopt
                                             : evaluate(checks, pattern, block, values, line));
  return texts;
}

PatternSearcher::Result PatternSearcher::search(uint32_t directive, Span range,
                                                std::span<std::string_view> values) {
  const Pattern &pattern = checks_.pattern(directive);
  for (size_t index = 0; index < values.size(); ++index)
    if (!values[index].data() && pattern.mentions[index].role == Mention::Role::Use)
      return {Outcome::Undefined};

  std::span<const std::string_view> holes = values;
  std::vector<std::optional<std::string>> numbers;
  if (!pattern.numbers.empty()) {
    numbers = evaluateNumbers(checks_, directive, values);
    holes_.assign(values.begin(), values.end());
    for (size_t index = 0; index < numbers.size(); ++index) {
      if (!numbers[index] && !pattern.numbers[index].expression.empty())
        return {Outcome::Overflow};
      holes_.push_back(numbers[index] ? *numbers[index] : std::string_view());
    }
    holes = holes_;
  }
  if (!pattern.mode.dialect->isPython && isEmptyRegex(pattern.program, holes))
    return {Outcome::NotFound};

  if (pattern.mode.skipsLine && directive < checks_.directives.size() &&
      !checks_.directives[directive].leads) {
    size_t lineEnd = output_.substr(0, range.end).find('\n', range.begin);
    if (lineEnd == std::string_view::npos || lineEnd + 1 == output_.size())
      return {Outcome::NotFound};
    range.begin = lineEnd + 1;
  }
  std::string_view subject = output_.substr(range.begin, range.size());
  switch (searcher_.search(pattern.program, subject, holes)) {
  case regex::Searcher::Result::NotFound:
    return {Outcome::NotFound};
  case regex::Searcher::Result::TooExpensive:
    return {Outcome::TooExpensive};
  case regex::Searcher::Result::Found:
    break;
  }
  if (pattern.mode.takesLast) {
    uint32_t skipped = findLastOnLine(searcher_, pattern.program, subject, holes);
    subject.remove_prefix(skipped);
    range.begin += skipped;
  }
  readCaptures(pattern, searcher_, subject, values);
  if (pattern.mode.dialect->has64BitNumbers && !capturesFitIn64Bits(checks_, pattern, values))
    return {Outcome::Overflow};
  // An EMPTY matches the newline before its line, and is said to start after it.
  Span match = searcher_.match();
  return {Outcome::Matched,
          {range.begin + match.begin + pattern.mode.emptyLine, range.begin + match.end}};
}

std::optional<Span> searchAgain(const Trace &trace, uint32_t directive, Span range) {
  if (range.begin >= range.end)
    return std::nullopt;
  std::span old = trace.valuesOf(trace.searches[trace.lastSearch[directive]]);
  std::vector<std::string_view> values(old.begin(), old.end());
  auto found =
      PatternSearcher(*trace.checks, trace.text().bytes()).search(directive, range, values);
  return found.outcome == Outcome::Matched ? std::optional(found.match) : std::nullopt;
}

} // namespace filecheck
