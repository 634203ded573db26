#include "core/edit/insertion.h"
#include "core/edit/placement.h"
#include "core/features/generate/generate.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/sorted.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr size_t maxOverloads = 4;
constexpr size_t maxPlacesToTry = 4;

/// What a function became in one call.
struct Compiled {
  PatternWriter writer;
  ir::Function function;
};

using Compilations = std::map<size_t, Compiled>; ///< By call.

class FunctionWriter {
public:
  FunctionWriter(const Analysis &analysis, const SourceFunction &source, Compilations calls,
                 const std::stop_token &stop)
      : analysis_(analysis), document_(*analysis.document), source_(source),
        calls_(std::move(calls)), stop_(stop) {}

  std::optional<Fix> write(bool mayReplace) {
    choosePrefixes();
    if (calls_.empty() || !findOldChecks() || (replaces_ && !mayReplace))
      return std::nullopt;
    for (uint32_t line : places()) {
      CaptureNames names =
          CaptureNames::forNewBlock(document_, removals_.empty() ? line : removals_.back() + 1);
      Insertion insertion{line, styleNear(document_, calls_.begin()->first, line, source_),
                          sharePrefixes(draftAll(names), prefixes_)};
      bool isPartial = insertion.lines.empty();
      if (isPartial && !replaces_)
        insertion.lines = sharePrefixes(draftAgreed(names), prefixes_);
      if (insertion.lines.empty())
        break;
      if (auto edits = tryInsertions(analysis_, {&insertion, 1}, removals_, stop_))
        return Fix{fmt::format("{} the checks for {}{}", replaces_ ? "Replace" : "Write",
                               quote(calls_.begin()->second.function.name),
                               isPartial ? " that all calls agree on" : ""),
                   std::move(*edits)};
    }
    return std::nullopt;
  }

private:
  /// A prefix is of no use if a call that lacks the function reads it.
  void choosePrefixes() {
    prefixes_ = prefixesAt(document_, source_.line);
    std::erase_if(prefixes_, [&](const Prefix &prefix) {
      return !std::ranges::all_of(prefix.readers, [&](size_t c) { return calls_.contains(c); });
    });
    std::erase_if(calls_, [&](const auto &entry) {
      return std::ranges::none_of(prefixes_, [&](const Prefix &prefix) {
        return std::ranges::count(prefix.readers, entry.first);
      });
    });
  }

  bool findOldChecks() {
    for (const auto &[call, compiled] : calls_) {
      auto lines = linesOfChecks(document_, compiled.writer.trace(), compiled.function);
      if (!lines)
        return false;
      replaces_ |= lines->size() > 1;
      removals_.insert(removals_.end(), lines->begin(), lines->end());
    }
    sortAndDeduplicate(removals_);
    // A call for which nothing is written must not lose a check.
    for (size_t call = 0; call < document_.calls().size(); ++call)
      if (const CheckFile &checks = document_.checks(call);
          !calls_.contains(call) && std::ranges::any_of(removals_, [&](uint32_t line) {
            return checks.firstFrom(line) != checks.firstFrom(line + 1);
          }))
        return false;
    return true;
  }

  /// A compiler may emit functions in another order than the source has them.
  std::vector<uint32_t> places() const {
    std::vector<uint32_t> lines{homeLine(document_, source_)};
    // A lone label that is past its function was put there to get to a namesake.
    if (!removals_.empty() && !replaces_ && removals_.front() >= source_.end)
      return {lines.front(), removals_.front()};
    if (!removals_.empty())
      return {removals_.front()};
    for (const auto &[call, compiled] : calls_)
      if (const Trace &trace = compiled.writer.trace(); lines.size() < maxPlacesToTry)
        appendIfNew(lines, lineByOrder(document_, trace, spanOf(trace, compiled.function).begin));
    return lines;
  }

  Draft draft(size_t call, CaptureNames names, const DraftRequest &request) const {
    PatternWriter writer = calls_.at(call).writer;
    return draftLines(writer, names, request);
  }

  /// A label stops at the first function of its name, so in split input each earlier namesake
  /// that no label has passed needs one too.
  void passNamesakes(size_t call, const CaptureNames &names, Draft &lines) const {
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

  Drafts draftAll(const CaptureNames &names, bool labelIsOnlyName = false) const {
    Drafts drafts;
    for (const auto &[call, compiled] : calls_) {
      drafts[call] = draft(call, names,
                           {.lines = linesFrom(compiled.function.line, compiled.function.end),
                            .labelIsOnlyName = labelIsOnlyName});
      passNamesakes(call, names, drafts[call]);
    }
    return drafts;
  }

  /// For calls that no prefix tells apart. Leaving a line out moves its captures to later lines,
  /// so the rest is drafted again until nothing more has to go.
  Drafts draftAgreed(const CaptureNames &names) const {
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

  const Analysis &analysis_;
  const Document &document_;
  const SourceFunction &source_;
  Compilations calls_;
  const std::stop_token &stop_;
  std::vector<Prefix> prefixes_;
  std::vector<uint32_t> removals_;
  bool replaces_ = false; ///< More than a label is removed.
};

/// Whether there are directives other than labels in the function. It spares a look at the outputs.
bool holdsChecks(const Document &document, const SourceFunction &function) {
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    for (uint32_t index = checks.firstFrom(function.line), end = checks.firstFrom(function.end);
         index < end; ++index)
      if (checks.directives[index].kind != Directive::Kind::Label)
        return true;
  }
  return false;
}

/// Those that do not check the function although others do, as after a RUN line is added.
Compilations callsLeftOut(const Compilations &calls) {
  Compilations leftOut;
  bool othersCheck = false;
  for (const auto &[call, compiled] : calls) {
    const Trace &trace = compiled.writer.trace();
    size_t count = directivesWithin(trace, spanOf(trace, compiled.function)).size();
    othersCheck |= count > 1;
    if (count == 0)
      leftOut.emplace(call, compiled);
  }
  return othersCheck ? leftOut : Compilations();
}

} // namespace

std::vector<Fix> writeFunctionChecks(const Analysis &analysis, uint32_t line,
                                     const std::stop_token &stop) {
  const Document &document = *analysis.document;
  std::vector<size_t> calls;
  for (size_t call = 0; call < analysis.results.size(); ++call)
    if (canVouch(analysis, call) && document.checks(call).lines.contains(line))
      calls.push_back(call);
  auto source = calls.empty() ? std::nullopt : sourceFunctionAt(document.text(), line);
  if (!source || (line >= source->body && holdsChecks(document, *source)))
    return {};

  std::vector<Compilations> overloads(maxOverloads);
  for (size_t call : calls) {
    if (stop.stop_requested())
      return {};
    PatternWriter writer(document, *analysis.results[call].recovered);
    std::vector<ir::Function> functions = compiledFrom(*source, writer.functions());
    for (size_t index = 0; index < std::min(functions.size(), maxOverloads); ++index)
      if (functions[index].end - functions[index].line <= maxLinesToWrite)
        overloads[index].emplace(call, Compiled{writer, functions[index]});
  }
  std::vector<Fix> fixes;
  for (const Compilations &overload : overloads)
    for (const Compilations &some : {callsLeftOut(overload), overload})
      if (auto fix = FunctionWriter(analysis, *source, some, stop).write(line < source->body))
        fixes.push_back(std::move(*fix));
  return fixes;
}

} // namespace filecheck
