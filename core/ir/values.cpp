#include "core/ir/values.h"

#include "core/text/characters.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::ir {
namespace {

using Kind = Value::Kind;

bool isBlockLabel(std::string_view line, const Word &word, Language language) {
  return language == Language::Llvm && !word.sigil() &&
         trim(line.substr(0, word.span.begin)).empty() &&
         line.substr(word.span.end).starts_with(':');
}

/// In `define void @f(%T %x, ptr byval(%T) %y)`, only `%x` and `%y`.
bool isLlvmParameter(std::string_view code, const Word &word) {
  std::string_view before = code.substr(0, word.span.begin);
  std::string_view after = trim(code.substr(word.span.end));
  std::string_view type = trim(before);
  return (after.empty() || after.front() == ',' || after.front() == ')') && !type.empty() &&
         (isWordCharacter(type.back()) || std::string_view("*)]}>\"").find(type.back()) != npos) &&
         !type.ends_with(" x");
}

/// A single one, or one of `(%i, %j) = ` and `(%i, %j) in`.
bool isMlirArgument(std::string_view code, std::span<const Word> fromWord) {
  if (isSingleMlirArgument(code, fromWord.front()))
    return true;
  size_t last = 0;
  auto after = [&] { return code.substr(fromWord[last].span.end); };
  while (last + 1 < fromWord.size() && after().starts_with(", %"))
    ++last;
  return after().starts_with(") = ") || after().starts_with(") in ");
}

/// Where the `=` of `%a, %b:2 = ...` is, or 0.
size_t resultsEnd(std::string_view code, std::span<const Word> words) {
  if (!trim(code).starts_with('%') || words.empty())
    return 0;
  size_t equals = code.find('=', words.front().span.end);
  return equals == npos ? 0 : equals;
}

std::string_view operationAfter(std::string_view code, std::span<const Word> words, size_t column) {
  if (std::string_view rest = trim(code.substr(column + (column > 0))); rest.starts_with('"'))
    return rest.substr(1, rest.find('"', 1) - 1);
  for (const Word &word : words)
    if (word.span.begin >= column && !word.text.ends_with("tail"))
      return word.text;
  return {};
}

} // namespace

bool isSingleMlirArgument(std::string_view code, const Word &word) {
  return word.sigil() == '%' && startsWithAny(code.substr(word.span.end), {": ", " = "});
}

Values::Values(const Text &text, const Function &function) : text_(text), function_(function) {
  // A listing quotes the test's own names, which no change to the compiler renumbers.
  if (function.language == Language::Assembly ||
      (function.listing != Listing::None && function.listing != Listing::Spirv))
    return;
  if (function.language == Language::Mir) {
    for (uint32_t line = function.body; line < function.end; ++line)
      readMirLine(line);
    return;
  }
  std::vector<std::string_view> numbered;
  for (uint32_t line = function.line; line < function.end; ++line)
    readLine(line, withoutComment(text.line(line), function.language), numbered);
  for (std::string_view name : numbered)
    if (!byName_.contains(name))
      add({Kind::Result, std::string(name)});
}

void Values::readLine(uint32_t number, std::string_view code,
                      std::vector<std::string_view> &numbered) {
  std::vector<Word> words = wordsOf(code);
  bool inHeader = number < function_.body;
  bool isLlvm = function_.language == Language::Llvm;
  size_t results = inHeader ? 0 : resultsEnd(code, words);
  std::string_view operation = operationAfter(code, words, results);
  if (operation == "type")
    return;
  for (size_t index = 0; index < words.size(); ++index) {
    const Word &word = words[index];
    auto define = [&](Kind kind, std::string_view by = {}) {
      add({kind, fmt::format("{}{}", word.sigil() ? "" : "%", word.text), onLine(number, word.span),
           by});
    };
    if (isBlockLabel(code, word, function_.language) ||
        (index == 0 && word.sigil() == '^' && trim(code).starts_with('^') && !isLlvm))
      define(Kind::Block);
    else if (word.sigil() != '%')
      continue;
    else if (word.span.end <= results)
      define(Kind::Result, operation);
    else if (isLlvm ? inHeader && isLlvmParameter(code, word)
                    : isMlirArgument(code, std::span(words).subspan(index)))
      inHeader ? define(Kind::Parameter) : define(Kind::RegionArgument, operation);
    else if (!isLlvm && isNumber(word.name()))
      numbered.push_back(word.text);
  }
}

/// A virtual register may be set many times, so it is one value throughout. Names are the test's.
void Values::readMirLine(uint32_t number) {
  std::string_view line = text_.line(number);
  std::vector<Word> words = wordsOf(line);
  size_t equals = line.find(" = ");
  auto opcode = std::ranges::find_if(words, [&](const Word &word) {
    return word.span.begin > equals && std::ranges::any_of(word.text, isUpper);
  });
  for (const Word &whole : words) {
    Word word = withoutSubregister(whole);
    if (word.sigil() != '%' || !isNumber(word.name()) || byName_.contains(word.text))
      continue;
    std::string_view operation =
        opcode != words.end() && word.span.begin < equals ? opcode->text : "";
    add({Kind::Result, std::string(word.text), onLine(number, word.span),
         operation.substr(operation.starts_with("G_") ? 2 : 0)});
  }
}

void Values::add(Value value) {
  byName_[value.name].push_back(values_.size());
  values_.push_back(std::move(value));
}

const Value *Values::find(uint32_t line, const Word &word) const {
  auto found = !word.sigil() && isBlockLabel(text_.line(line), word, function_.language)
                   ? byName_.find(fmt::format("%{}", word.text))
                   : byName_.find(word.text);
  if (found == byName_.end())
    return nullptr;
  const std::vector<uint32_t> &namesakes = found->second;
  auto later = std::partition_point(namesakes.begin() + 1, namesakes.end(), [&](uint32_t index) {
    const std::optional<Range> &definition = values_[index].definition;
    return definition && definition->start <= Position{line, word.span.begin};
  });
  return &values_[later[-1]];
}

} // namespace filecheck::ir
