#include "core/features/repair/output_searcher.h"

#include "core/syntax/pattern_pool.h"

namespace filecheck::repairing {

OutputSearcher::OutputSearcher(const Trace &trace)
    : trace_(trace), searcher_(scratch_, trace.text().bytes()) {
  scratch_.lines = checks().lines;
  scratch_.formats = checks().formats;
  scratch_.directives.resize(1);
}

std::optional<Hit> OutputSearcher::search(const Directive &directive, Span range,
                                          std::vector<std::string_view> values) {
  if (directive.malformed || range.begin > range.end)
    return std::nullopt;
  scratch_.directives.front() = directive;
  auto [outcome, match] = searcher_.search(0, range, values);
  return outcome == Outcome::Matched ? std::optional(Hit{match, std::move(values)}) : std::nullopt;
}

std::vector<std::optional<std::string>>
OutputSearcher::numbers(const Directive &directive, std::span<const std::string_view> values) {
  scratch_.directives.front() = directive;
  return evaluateNumbers(scratch_, 0, values);
}

Directive OutputSearcher::withPattern(Directive model, std::string_view text) const {
  return withPattern(model, text, model.pattern->mode);
}

Directive OutputSearcher::added(Directive model, Directive::Kind kind,
                                std::string_view text) const {
  const Flags &flags = checks().flags;
  model.kind = kind;
  model.count = 1;
  return withPattern(model, text,
                     {.strictWhitespace = flags.strictWhitespace,
                      .fullLines = flags.matchFullLines && kind != Directive::Kind::Not,
                      .ignoreCase = flags.ignoreCase});
}

Directive OutputSearcher::withPattern(Directive model, std::string_view text,
                                      PatternMode mode) const {
  auto lock = checks().pool->lock();
  model.pattern = &checks().pool->pattern(text, mode);
  model.malformed = text.empty() || model.pattern->error;
  // Formats are known only for the numeric variables that the check file has.
  for (const Mention &mention : model.pattern->mentions)
    model.malformed |= isNumeric(mention.variable) && mention.variable >= scratch_.formats.size();
  return model;
}

Span OutputSearcher::line(uint32_t number, Span bounds) const {
  uint32_t start = output().lineStart(number);
  uint32_t begin = std::max(start, bounds.begin);
  uint32_t end = std::min<uint32_t>(start + output().line(number).size(), bounds.end);
  return {begin, std::max(begin, end)};
}

} // namespace filecheck::repairing
