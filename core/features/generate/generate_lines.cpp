#include "core/edit/insertion.h"
#include "core/edit/placement.h"
#include "core/features/generate/generate.h"
#include "core/ir/listings.h"
#include "core/model/scope.h"
#include "core/text/characters.h"

#include <algorithm>
#include <utility>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

/// The runs of chosen lines that no directive matches, without blank lines at their ends.
std::vector<LineSpan> uncheckedRuns(const Trace &trace, uint32_t first, uint32_t end) {
  std::vector<bool> isChecked = checkedLines(trace);
  std::vector<LineSpan> runs;
  bool isOpen = false;
  for (uint32_t line = first; line < end; ++line) {
    if (isChecked[line])
      isOpen = false;
    else if (trim(trace.text().line(line)).empty())
      continue;
    else if (std::exchange(isOpen, true))
      runs.back().end = line + 1;
    else
      runs.push_back({line, line + 1});
  }
  return runs;
}

class LinesWriter {
public:
  LinesWriter(const Analysis &analysis, size_t call, const std::stop_token &stop)
      : analysis_(analysis), document_(*analysis.document), call_(call),
        trace_(*analysis.results[call].recovered),
        writer_(document_, trace_, ir::functionsOfOutput(trace_.text())), stop_(stop) {}

  std::optional<std::vector<TextEdit>> write(std::span<const LineSpan> runs) {
    std::optional<ir::Function> function = writer_.functions().at(runs.front().begin);
    if (function && directivesWithin(trace_, spanOf(trace_, *function)).empty() && runs.size() == 1)
      return writeNewBlock(*function, runs.front());

    std::vector<Insertion> insertions;
    std::optional<CaptureNames> names;
    for (LineSpan run : runs) {
      DraftRequest request{linesFrom(run.begin, run.end)};
      uint32_t index = directiveAfter(run.begin, request.previous);
      uint32_t line = index == 0 ? lineByOrder(document_, trace_, 0)
                                 : trace_.checks->directives[index - 1].line + 1;
      if (!insertions.empty() && line <= insertions.back().line)
        return std::nullopt;
      if (!names || !writer_.valuesAt(run.begin).function().contains(lastLine_))
        names.emplace(document_, line);
      writer_.addVariables(variablesBefore(*trace_.checks, &trace_, index));
      insertions.push_back({line, styleAt(document_, call_, line), draft(*names, request)});
    }
    return tryPrefixes(insertions);
  }

private:
  /// A function without checks gets a label, and a place beside its source if there is one.
  std::optional<std::vector<TextEdit>> writeNewBlock(const ir::Function &function, LineSpan run) {
    DraftRequest request{linesFrom(run.begin, run.end)};
    if (run.begin != function.line)
      request.lines.insert(request.lines.begin(), function.line);
    std::vector<Insertion> places;
    ir::Functions sources(document_.text());
    for (const ir::FunctionHeader &header : sources.headers()) {
      if (header.name != function.name)
        continue;
      SourceFunction source = sourceFunctionOf(sources, header);
      std::vector<ir::Function> compiled = compiledFrom(source, writer_.functions());
      if (uint32_t line = homeLine(document_, source); compiled.front().line == function.line)
        places.push_back({line, styleNear(document_, call_, line, source)});
    }
    uint32_t byOrder = lineByOrder(document_, trace_, spanOf(trace_, function).begin);
    places.push_back({byOrder, styleAt(document_, call_, byOrder)});
    for (Insertion &insertion : places) {
      CaptureNames names = CaptureNames::forNewBlock(document_, insertion.line);
      writer_.moveBefore(0);
      insertion.lines = draft(names, request);
      if (auto edits = tryPrefixes({&insertion, 1}))
        return edits;
    }
    return std::nullopt;
  }

  /// The index that a directive for an output line should get. If a NEXT could follow the one
  /// before it, `previous` is set to where that one ends.
  uint32_t directiveAfter(uint32_t outputLine, uint32_t &previous) const {
    const std::vector<Directive> &directives = trace_.checks->directives;
    uint32_t after = 0;
    for (uint32_t index = 0; index < directives.size(); ++index) {
      const Search *search = placeOf(trace_, index);
      if (!search || search->match.end >= trace_.text().lineStart(outputLine))
        continue;
      after = index + 1;
      previous = directives[index].isOrdered() ? trace_.lineOf(search->match.end) : none;
    }
    while (previous == none && after > 0 && after < directives.size() &&
           directives[after].kind == Kind::Dag)
      ++after;
    return after;
  }

  std::vector<PrefixedLine> draft(CaptureNames &names, const DraftRequest &request) {
    std::vector<PrefixedLine> lines;
    for (DraftLine &line : draftLines(writer_, names, request)) {
      lastLine_ = line.outputLine;
      lines.push_back({.line = std::move(line), .targets = {{call_, lastLine_}}});
    }
    return lines;
  }

  /// The most widely shared prefix under which the lines pass.
  std::optional<std::vector<TextEdit>> tryPrefixes(std::span<Insertion> insertions) const {
    for (const Prefix &prefix : prefixesAt(document_, trace_.checks->lines.first)) {
      if (!std::ranges::count(prefix.readers, call_) ||
          !std::ranges::all_of(prefix.readers, [&](size_t c) { return canVouch(analysis_, c); }))
        continue;
      for (Insertion &insertion : insertions)
        for (PrefixedLine &line : insertion.lines)
          line.prefix = prefix.name;
      if (std::optional<Trial> trial = tryInsertions(analysis_, insertions, {}, stop_))
        return trial->edits();
    }
    return std::nullopt;
  }

  const Analysis &analysis_;
  const Document &document_;
  size_t call_;
  const Trace &trace_;
  PatternWriter writer_;
  const std::stop_token &stop_;
  uint32_t lastLine_ = none; ///< The output line that was drafted last.
};

} // namespace

std::optional<Fix> writeLineChecks(const Analysis &analysis, size_t call, uint32_t first,
                                   uint32_t end, const std::stop_token &stop) {
  if (call >= analysis.results.size() || !canVouch(analysis, call))
    return std::nullopt;
  const Trace &trace = *analysis.results[call].recovered;
  end = std::min(end, trace.text().lineCount());
  if (first >= end || end - first > maxLinesToWrite)
    return std::nullopt;
  std::vector<LineSpan> runs = uncheckedRuns(trace, first, end);
  auto edits = runs.empty() ? std::nullopt : LinesWriter(analysis, call, stop).write(runs);
  if (!edits)
    return std::nullopt;
  return Fix{end - first == 1 ? "Write a check for this line" : "Write checks for these lines",
             std::move(*edits)};
}

} // namespace filecheck
