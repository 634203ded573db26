#include "core/features/repair/operands.h"

#include "core/edit/pattern_words.h"
#include "core/edit/verifier.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

constexpr size_t maxOperands = 8;

/// Its values and constants, but not its result.
std::vector<PatternWord> operandsOf(const Pattern &pattern) {
  std::vector<PatternWord> words = wordsOf(pattern);
  if (words.size() > 1 && words[1].shape == "=")
    words.erase(words.begin());
  std::erase_if(words, [](const PatternWord &word) {
    return !word.hasBlock && word.shape.find_first_of("%@-0123456789") != 0;
  });
  return words;
}

/// The values of its uses, and the names that it spells out.
std::vector<std::string_view> pinsOf(const Environment &environment, const Pattern &pattern) {
  std::vector<std::string_view> pins = environment.read(pattern);
  for (const PatternWord &word : operandsOf(pattern))
    if (!word.hasBlock && word.shape.starts_with('%'))
      pins.push_back(pattern.slice(word.span));
  return pins;
}

/// `X_ADDR` is named after `%x.addr`.
bool isNamedAfter(std::string_view name, std::string_view value) {
  value.remove_prefix(value.starts_with('%'));
  auto plain = [](char c) { return isAlphanumeric(c) ? toUpper(c) : '_'; };
  return std::ranges::equal(name, value, {}, plain, plain);
}

size_t countNamedAfterValues(const Pattern &pattern, const Hit &hit) {
  size_t count = 0;
  for (size_t at = 0; const Mention &mention : pattern.mentions)
    count += isNamedAfter(pattern.nameOf(mention), hit.values[at++]) && mention.defines();
  return count;
}

} // namespace

std::vector<Directive> swapsOf(const OutputSearcher &searcher, const Directive &directive) {
  const Pattern &pattern = *directive.pattern;
  std::vector<PatternWord> operands = operandsOf(pattern);
  auto isValue = [](const PatternWord &word) {
    return word.hasBlock || word.shape.starts_with('%');
  };
  std::vector<Directive> swaps;
  for (size_t distance = 1; operands.size() <= maxOperands && distance < operands.size();
       ++distance) {
    for (size_t at = 0; at + distance < operands.size(); ++at) {
      Span a = operands[at].span, b = operands[at + distance].span;
      std::string_view between = pattern.slice({a.end, b.begin});
      if ((isValue(operands[at]) || isValue(operands[at + distance])) &&
          between.find(',') != npos && pattern.slice(a) != pattern.slice(b))
        swaps.push_back(searcher.withPattern(
            directive, fmt::format("{}{}{}{}{}", pattern.slice({0, a.begin}), pattern.slice(b),
                                   between, pattern.slice(a), pattern.text.substr(b.end))));
    }
  }
  return swaps;
}

std::optional<Span> findUnpinned(RepairContext &context, const Pattern &before,
                                 const Pattern &after, Span line) {
  std::vector<std::string_view> old = pinsOf(context.environment, before);
  std::vector<std::string_view> kept = pinsOf(context.environment, after);
  const Trace &trace = context.searcher.trace();
  for (Span span : wordsIn(trace, line)) {
    ir::Word word{{}, trace.slice(span)};
    auto isWord = [&](std::string_view pin) { return pin == word.text || pin == word.name(); };
    bool isResult = trace.slice({span.end, line.end}).starts_with(" = ");
    if (!isResult && !ir::isNumber(word.text) && std::ranges::any_of(old, isWord) &&
        std::ranges::none_of(kept, isWord))
      return span;
  }
  return std::nullopt;
}

std::optional<Directive> findCrossedCaptures(RepairContext &context, uint32_t index,
                                             const Hit &hit) {
  const Directive &directive = context.searcher.checks().directives[index];
  bool hasFailingUse = false;
  for (uint32_t at = 0; at < directive.pattern->mentions.size(); ++at)
    if (uint32_t reader = context.firstReaderOf(index, directive.pattern->mentions[at].variable);
        reader != none)
      hasFailingUse |= !passes(context.searcher.trace(), reader);
  if (!hasFailingUse)
    return std::nullopt;
  for (const Directive &swap : swapsOf(context.searcher, directive))
    if (std::optional<Hit> other = context.search(swap, hit.match);
        other && countNamedAfterValues(*swap.pattern, *other) >
                     countNamedAfterValues(*directive.pattern, hit))
      return swap;
  return std::nullopt;
}

} // namespace filecheck::repairing
