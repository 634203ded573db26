#include "core/match/pattern_searcher.h"

#include "core/syntax/arithmetic.h"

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
  if (isEmptyRegex(pattern.program, holes))
    return {Outcome::NotFound};

  std::string_view subject = output_.substr(range.begin, range.size());
  switch (searcher_.search(pattern.program, subject, holes)) {
  case regex::Searcher::Result::NotFound:
    return {Outcome::NotFound};
  case regex::Searcher::Result::TooExpensive:
    return {Outcome::TooExpensive};
  case regex::Searcher::Result::Found:
    break;
  }
  readCaptures(pattern, searcher_, subject, values);
  // An EMPTY matches the newline before its line, and is said to start after it.
  Span match = searcher_.match();
  return {Outcome::Matched,
          {range.begin + match.begin + pattern.mode.emptyLine, range.begin + match.end}};
}

} // namespace filecheck
