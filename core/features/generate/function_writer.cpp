#include "core/features/generate/function_writer.h"

#include "core/features/generate/generate.h"
#include "core/ir/listings.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/sorted.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::generating {
namespace {

constexpr size_t maxPlacesToTry = 4;

bool readsLine(const CheckFile &checks, uint32_t line) {
  return checks.firstFrom(line) != checks.firstFrom(line + 1);
}

/// The end of the directives, of any call, that are on consecutive lines of their own from `line`.
uint32_t pastDirectives(const Document &document, uint32_t line) {
  auto isDirective = [&] {
    for (size_t call = 0; call < document.calls().size(); ++call)
      if (const CheckFile &checks = document.checks(call); readsLine(checks, line))
        return isCommentLead(
            document.text().line(line).substr(0, checks.directives[checks.firstFrom(line)].column));
    return false;
  };
  while (isDirective())
    ++line;
  return line;
}

} // namespace

Outputs::Outputs(const Analysis &analysis, std::span<const size_t> calls) {
  for (size_t call = 0; call < analysis.results.size(); ++call) {
    if (!canVouch(analysis, call) || (!calls.empty() && !std::ranges::count(calls, call)))
      continue;
    const Trace &trace = *analysis.results[call].recovered;
    writers_.try_emplace(call, *analysis.document, trace, ir::functionsOfOutput(trace.text()));
  }
}

std::vector<Compilations> Outputs::compilationsOf(const SourceFunction &source) const {
  std::vector<Compilations> overloads;
  for (const auto &[call, writer] : writers_) {
    if (!writer.trace().checks->lines.contains(source.line))
      continue;
    std::vector<ir::Function> functions = compiledFrom(source, writer.functions());
    overloads.resize(std::max(overloads.size(), functions.size()));
    for (size_t index = 0; index < functions.size(); ++index)
      if (functions[index].end - functions[index].line <= maxLinesToWrite)
        overloads[index].emplace(call, Compiled{writer, functions[index]});
  }
  return overloads;
}

Compilations callsLeftOut(const Compilations &calls) {
  Compilations leftOut;
  bool othersCheck = false;
  for (const auto &[call, compiled] : calls) {
    const Trace &trace = compiled.writer.trace();
    std::vector<uint32_t> within = directivesWithin(trace, spanOf(trace, compiled.function));
    othersCheck |= within.size() > 1;
    if (within.empty() || (within.size() == 1 &&
                           trace.checks->directives[within.front()].kind == Directive::Kind::Label))
      leftOut.emplace(call, compiled);
  }
  return othersCheck ? leftOut : Compilations();
}

FunctionWriter::FunctionWriter(const Analysis &analysis, const SourceFunction &source,
                               Compilations calls, const std::stop_token &stop)
    : analysis_(analysis), document_(*analysis.document), source_(source), calls_(std::move(calls)),
      stop_(stop), prefixes_(prefixesAt(document_, source.line)) {
  keepOwnPrefixes(prefixes_, calls_);
  canWrite_ = !calls_.empty() && findOldChecks();
}

bool FunctionWriter::findOldChecks() {
  size_t labelled = 0;
  for (const auto &[call, compiled] : calls_) {
    auto lines = linesOfChecks(document_, compiled.writer.trace(), compiled.function);
    // A function of one line is all in its label.
    if (!lines || (lines->size() == 1 && compiled.function.end == compiled.function.line + 1))
      return false;
    labelled += !lines->empty();
    replaces_ |= lines->size() > 1;
    removals_.insert(removals_.end(), lines->begin(), lines->end());
  }
  sortAndDeduplicate(removals_);
  // A call for which nothing is written must not lose a check.
  for (size_t call = 0; call < document_.calls().size(); ++call) {
    if (calls_.contains(call) || std::ranges::none_of(removals_, [&](uint32_t line) {
          return readsLine(document_.checks(call), line);
        }))
      continue;
    if (removals_.size() > 1 || labelled < calls_.size())
      return false;
    sharedLabel_ = removals_.front();
    removals_.clear();
  }
  return true;
}

std::vector<uint32_t> FunctionWriter::places() const {
  if (sharedLabel_ != none)
    return {pastDirectives(document_, sharedLabel_), sharedLabel_ + 1};
  uint32_t home = homeLine(document_, source_);
  // A lone label that is past its function was put there to get to a namesake.
  if (!removals_.empty() && !replaces_ && removals_.front() >= source_.end)
    return {home, removals_.front()};
  if (!removals_.empty())
    return {removals_.front()};
  std::vector<uint32_t> lines{pastDirectives(document_, home)};
  appendIfNew(lines, home);
  // A compiler may emit functions in another order than the source has them.
  for (const auto &[call, compiled] : calls_)
    if (const Trace &trace = compiled.writer.trace(); lines.size() < maxPlacesToTry)
      appendIfNew(lines, lineByOrder(document_, trace, spanOf(trace, compiled.function).begin));
  return lines;
}

Insertion FunctionWriter::insertionAt(uint32_t line) {
  CaptureNames names =
      CaptureNames::forNewBlock(document_, removals_.empty() ? line : removals_.back() + 1);
  Insertion insertion{line, styleNear(document_, calls_.begin()->first, line, source_),
                      sharePrefixes(draftAll(names), prefixes_)};
  isPartial_ = insertion.lines.empty();
  if (isPartial_ && !replaces_ && sharedLabel_ == none)
    insertion.lines = sharePrefixes(draftAgreed(names), prefixes_);
  return insertion;
}

std::optional<Trial> FunctionWriter::write() {
  for (uint32_t line : places()) {
    Insertion insertion = insertionAt(line);
    if (insertion.lines.empty())
      break;
    if (std::optional<Trial> trial = tryInsertions(analysis_, {&insertion, 1}, removals_, stop_))
      return trial;
  }
  return std::nullopt;
}

std::string FunctionWriter::title() const {
  return fmt::format("{} the checks for {}{}", replaces_ ? "Replace" : "Write",
                     quote(calls_.begin()->second.function.name),
                     isPartial_ ? " that all calls agree on" : "");
}

/// The source's name, if the calls have different symbols that all hold it.
std::string_view FunctionWriter::sharedPartOfNames() const {
  std::set<std::string_view> symbols;
  for (const auto &[call, compiled] : calls_)
    symbols.insert(compiled.function.name);
  for (const std::string &name : source_.names)
    if (symbols.size() > 1 && std::ranges::all_of(name, isWordCharacter) &&
        std::ranges::all_of(symbols, [&](std::string_view each) { return contains(each, name); }))
      return name;
  return {};
}

Draft FunctionWriter::draft(size_t call, CaptureNames names, DraftRequest request) const {
  PatternWriter writer = calls_.at(call).writer;
  if (const Trace &trace = writer.trace(); sharedLabel_ != none)
    request.labelEnd = placeOf(trace, trace.checks->firstFrom(sharedLabel_))->match.end;
  if (request.labelIsOnlyName)
    request.partOfName = sharedPartOfNames();
  return draftLines(writer, names, request);
}

/// A label stops at the first function of its name, so in split input each earlier namesake
/// that no label has passed needs one too.
void FunctionWriter::passNamesakes(size_t call, const CaptureNames &names, Draft &lines) const {
  const auto &[writer, function] = calls_.at(call);
  const Trace &trace = writer.trace();
  uint32_t passed = 0;
  for (uint32_t index : directivesWithin(trace, {0, spanOf(trace, function).begin}))
    if (trace.checks->directives[index].kind == Directive::Kind::Label)
      passed = trace.lineOf(placeOf(trace, index)->match.end) + 1;
  Draft labels;
  for (const ir::FunctionHeader &header : writer.functions().headers())
    if (header.name == function.name && header.line >= passed && header.line < function.line)
      if (DraftLine label = draft(call, names, {{header.line}}).front();
          label.readsLike(lines.front()))
        labels.push_back(std::move(label));
  lines.insert(lines.begin(), labels.begin(), labels.end());
}

Drafts FunctionWriter::draftAll(const CaptureNames &names, bool labelIsOnlyName) const {
  Drafts drafts;
  for (const auto &[call, compiled] : calls_) {
    drafts[call] =
        draft(call, names,
              {.lines = ir::linesToCheck(compiled.writer.trace().text(), compiled.function),
               .labelIsOnlyName = labelIsOnlyName});
    if (sharedLabel_ == none)
      passNamesakes(call, names, drafts[call]);
  }
  return drafts;
}

/// For calls that no prefix tells apart. Leaving a line out moves its captures to later lines,
/// so the rest is drafted again until nothing more has to go.
Drafts FunctionWriter::draftAgreed(const CaptureNames &names) const {
  Drafts drafts = draftAll(names, true);
  for (bool settled = false; !settled && !stop_.stop_requested();) {
    settled = true;
    for (const auto &[call, common] : commonLines(drafts, false)) {
      if (common.size() < 2 || common.front() != 0)
        return {};
      DraftRequest request{.labelIsOnlyName = true,
                           .withSignature = drafts[call][common[1]].suffix == "-SAME"};
      for (size_t index : common)
        if (drafts[call][index].suffix != "-SAME")
          request.lines.push_back(drafts[call][index].outputLine);
      settled &= common.size() == drafts[call].size();
      drafts[call] = draft(call, names, request);
    }
  }
  for (auto &[call, lines] : drafts)
    for (const auto &[other, otherLines] : drafts)
      for (size_t index = 0; index < std::min(lines.size(), otherLines.size()); ++index)
        if (otherLines[index].suffix.empty())
          lines[index].suffix = {};
  return drafts;
}

} // namespace filecheck::generating
