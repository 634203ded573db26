#include "core/edit/draft.h"
#include "core/features/completion/sources.h"
#include "core/match/label_block.h"
#include "core/match/pattern_searcher.h"
#include "core/model/scope.h"
#include "core/text/characters.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

constexpr size_t maxCandidates = 30;
constexpr uint32_t maxLinesToRead = 20'000;

/// The directive being typed, as one call reads it.
struct Reader {
  const Trace &trace;
  uint32_t index;
  const Directive &directive = trace.checks->directives[index];
  Span range = searchRange();

  /// From the matches before it to the next label. The trace's own search for it says less, as a
  /// half-typed directive is often malformed.
  Span searchRange() const {
    const std::vector<Directive> &directives = trace.checks->directives;
    Span span{0, trace.text().size()};
    for (uint32_t at = index; at-- > 0;) {
      const Search *search = placeOf(trace, at);
      if (search && (directives[at].isOrdered() || directive.kind != Kind::Dag))
        span.begin = std::max(span.begin, search->match.end);
      if (search && directives[at].isOrdered())
        break;
    }
    for (uint32_t at = index + 1; at < directives.size(); ++at)
      if (const Search *search = directives[at].kind == Kind::Label ? placeOf(trace, at) : nullptr)
        return {span.begin, std::max(span.begin, search->match.begin)};
    return span;
  }
};

struct ComingLine {
  std::string pattern;
  uint32_t outputLine = 0;
};

std::vector<uint32_t> comingLines(const Reader &reader, const PatternWriter &writer) {
  uint32_t last = reader.trace.lineOf(reader.range.begin);
  uint32_t end = reader.trace.lineOf(reader.range.end) + 1;
  switch (reader.directive.kind) {
  case Kind::Same:
    return {last};
  case Kind::Next:
    return linesFrom(last + 1, std::min(last + 2, end));
  case Kind::Label: {
    std::vector<uint32_t> lines;
    for (const ir::FunctionHeader &header : writer.functions().headers())
      if (header.line >= last && header.line < end)
        lines.push_back(header.line);
    return lines;
  }
  case Kind::Plain:
  case Kind::Dag:
    last += reader.range.begin > 0;
    return linesFrom(last, std::min(last + maxLinesToRead, end));
  default:
    return {};
  }
}

/// Those whose pattern starts with what is typed, or whose output holds it.
std::vector<ComingLine> writeCandidates(const Document &document, const Reader &reader,
                                        std::string_view typed) {
  const Trace &trace = reader.trace;
  PatternWriter base(document, trace);
  base.moveBefore(reader.index);
  const CaptureNames unused(document, reader.directive.line);
  bool isPlainText = typed.find_first_of("[{") == std::string_view::npos;
  std::vector<ComingLine> candidates;
  size_t written = 0;
  for (uint32_t line : comingLines(reader, base)) {
    std::string_view text = trace.text().line(line);
    if (trim(text).empty() || (isPlainText && text.find(typed) == std::string_view::npos))
      continue;
    if (++written > maxCandidates)
      break;
    base.valuesAt(line); // once for all the copies
    PatternWriter writer = base;
    CaptureNames names = unused;
    Span span = writer.contentOf(line);
    span.begin = std::clamp(reader.range.begin, span.begin, span.end);
    std::string pattern =
        reader.directive.kind == Kind::Label
            ? draftLines(writer, names, {.lines = {line}, .withSignature = false}).front().pattern
            : writer.write(span, names);
    if (reader.directive.kind == Kind::Same)
      pattern = std::string(trim(pattern));
    if (!pattern.empty() && (isPlainText || pattern.starts_with(typed)))
      candidates.push_back({std::move(pattern), line});
  }
  return candidates;
}

/// Matches the candidates as a check file of their own, at the directive's place and with its
/// variables. That costs the same in a test of any size.
void keepMatching(const Reader &reader, bool onOwnLine, std::vector<ComingLine> &candidates) {
  const Trace &trace = reader.trace;
  std::string text;
  for (const ComingLine &candidate : candidates)
    text += fmt::format("{}:{}\n", trace.checks->prefixOf(reader.directive), candidate.pattern);
  auto trial = CheckFile::read(Text(std::move(text)), trace.checks->flags);
  std::map<std::string_view, std::string_view> scope;
  for (const ScopedVariable &variable : variablesBefore(*trace.checks, &trace, reader.index))
    scope.emplace(variable.name, variable.value);

  PatternSearcher searcher(*trial, trace.text().bytes());
  std::vector<ComingLine> matching;
  for (uint32_t index = 0; index < trial->directives.size(); ++index) {
    const Directive &directive = trial->directives[index];
    std::vector<std::string_view> values;
    values.reserve(directive.pattern->mentions.size());
    for (const Mention &mention : directive.pattern->mentions)
      values.push_back(scope[directive.pattern->nameOf(mention)]);
    if (directive.pattern->error)
      continue;
    auto [outcome, match] = searcher.search(index, reader.range, values);
    if (outcome == Outcome::Matched &&
        isOnRequiredLine(reader.directive, trace.slice({reader.range.begin, match.begin})) &&
        (!onOwnLine || trace.lineOf(match.end) == candidates[directive.line].outputLine))
      matching.push_back(std::move(candidates[directive.line]));
  }
  candidates = std::move(matching);
}

} // namespace

Completions completeOutputLine(const Analysis &analysis, Position position) {
  std::vector<Reader> readers;
  for (size_t call = 0; call < analysis.results.size(); ++call) {
    const Trace *trace = analysis.results[call].recovered.get();
    if (!trace || analysis.document->calls()[call].negated)
      continue;
    if (uint32_t index = trace->checks->firstFrom(position.line);
        index < trace->checks->firstFrom(position.line + 1))
      readers.push_back({*trace, index});
  }
  if (readers.empty())
    return {};

  const Directive &directive = readers.front().directive;
  std::string_view line = analysis.document->text().line(position.line);
  uint32_t begin = std::min(directive.patternColumn, position.column);
  std::vector<ComingLine> candidates = writeCandidates(
      *analysis.document, readers.front(), trim(line.substr(begin, position.column - begin)));
  for (const Reader &reader : readers)
    keepMatching(reader, &reader == &readers.front(), candidates);

  const Flags &flags = readers.front().trace.checks->flags;
  bool wantsBlank = begin == directive.headEnd && !(flags.strictWhitespace && flags.matchFullLines);
  Completions completions;
  for (const ComingLine &candidate : candidates)
    completions.push_back({Completion::Kind::OutputLine,
                           candidate.pattern,
                           fmt::format("output line {}", candidate.outputLine + 1),
                           {onLine(position.line, {begin, position.column}),
                            fmt::format("{}{}", wantsBlank ? " " : "", candidate.pattern)}});
  return completions;
}

} // namespace filecheck
