#include "core/features/repair/replacement_writer.h"

#include "core/ir/unstable.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {

ReplacementWriter::ReplacementWriter(const Document &document, const Trace &trace,
                                     const Environment &environment)
    : document_(document), trace_(trace), environment_(environment), writer_(document, trace) {}

void ReplacementWriter::enter(DirectiveSpan directives) {
  std::span all = std::span(trace_.checks->directives).subspan(directives.begin, directives.size());
  line_ = all.empty() ? 0 : all.front().line;
  captures_ =
      std::ranges::any_of(all, [](const Directive &d) { return !d.pattern->mentions.empty(); });
  names_.reset();
}

std::string ReplacementWriter::write(Span span, bool mayCapture) {
  std::string pattern;
  writer_.moveTo(environment_.holdersIn(trace_.text().line(trace_.lineOf(span.begin))));
  while (std::optional<UnstablePart> found = findMachineText(trace_.slice(span))) {
    pattern += writeStable({span.begin, span.begin + found->span.begin}, mayCapture);
    pattern += found->regex;
    span.begin += found->span.end;
  }
  return pattern + writeStable(span, mayCapture);
}

std::string ReplacementWriter::writeStable(Span span, bool mayCapture) {
  if (captures_ && mayCapture && !span.empty()) {
    if (!names_)
      names_.emplace(document_, line_);
    return withOrphansNames(writer_.write(span, *names_));
  }
  uint32_t line = trace_.lineOf(span.begin);
  uint32_t start = trace_.text().lineStart(line);
  PatternText pattern(document_);
  auto addBlock = [&](Span replaced, std::string_view block) {
    pattern.text(spacedText({span.begin, replaced.begin})).block(block);
    span.begin = replaced.end;
  };
  for (Span word : wordsIn(trace_, span)) {
    if (std::optional<std::string> use = captures_ ? useFor(word) : std::nullopt)
      addBlock(word, *use);
    else if (!mayCapture)
      continue;
    else if (auto part = unstablePartOf(
                 {{word.begin - start, word.end - start}, trace_.slice(word)},
                 writer_.valuesAt(line).function().language, trace_.text().line(line)))
      addBlock({word.begin + part->span.begin, word.begin + part->span.end}, part->regex);
  }
  return pattern.text(spacedText(span)).finish();
}

// The writer avoids the block's names, but `X` is free for `%x` once its definition is dropped.
std::string ReplacementWriter::withOrphansNames(std::string pattern) const {
  for (size_t at = 0; (at = pattern.find("[[", at)) != npos;) {
    at += 2;
    std::string name(pattern.begin() + at,
                     std::find_if_not(pattern.begin() + at, pattern.end(), isWordCharacter));
    size_t dash = name.rfind('_');
    if (pattern[at + name.size()] != ':' || dash == npos || !ir::isNumber(name.substr(dash + 1)))
      continue;
    std::string stem = name.substr(0, dash);
    if (!environment_.isOrphaned(stem) || pattern.find(fmt::format("[[{}:", stem)) != npos)
      continue;
    pattern.replace(at, name.size(), stem);
    for (size_t use = at; (use = pattern.find(fmt::format("[[{}]]", name), use)) != npos;)
      pattern.replace(use + 2, name.size(), stem);
  }
  return pattern;
}

// The tool's own blanks keep the columns of a table in line. Its tabs are only separators.
std::string_view ReplacementWriter::spacedText(Span span) const {
  std::string_view original = trace_.output->original().slice(trace_.originalRange(span));
  bool isSpaced = original.find('\t') == npos && trim(original).size() == original.size();
  return isSpaced && !captures_ ? original : trace_.slice(span);
}

std::optional<std::string> ReplacementWriter::useFor(Span span) {
  std::vector<ScopedVariable> holders = environment_.holdersIn(trace_.slice(span));
  if (holders.empty())
    return std::nullopt;
  if (!unwritten_)
    unwritten_.emplace(document_, 0);
  writer_.moveTo(holders);
  std::string written = writer_.write(span, *unwritten_);
  size_t block = written.find("[[");
  bool isUse = block != npos && written.ends_with("]]") && written.find(':', block) == npos;
  return isUse ? std::optional(written) : std::nullopt;
}

uint32_t ReplacementWriter::definitionOf(Span span) {
  auto [line, column] = trace_.text().positionOf(span.begin);
  const ir::Value *value =
      writer_.valuesAt(line).find(line, {{column, column + span.size()}, trace_.slice(span)});
  return value && value->definition ? value->definition->start.line : none;
}

std::vector<Span> wordsIn(const Trace &trace, Span span) {
  uint32_t line = trace.lineOf(span.begin);
  uint32_t start = trace.text().lineStart(line);
  std::vector<Span> words;
  for (const ir::Word &word : ir::wordsOf(trace.text().line(line)))
    if (start + word.span.begin >= span.begin && start + word.span.end <= span.end)
      words.push_back({start + word.span.begin, start + word.span.end});
  return words;
}

} // namespace filecheck::repairing
