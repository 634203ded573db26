// Calls that a prefix of the test tells apart get that one, and the others a new one:
//
//   ; RUN: a | FileCheck %s           ; RUN: a | FileCheck %s --check-prefixes=CHECK,CHECK1
//   ; RUN: b | FileCheck %s           ; RUN: b | FileCheck %s --check-prefixes=CHECK,CHECK2
//   ; CHECK: load                ->   ; CHECK: load
//   ; CHECK-NEXT: add                 ; CHECK1-NEXT: add
//                                     ; CHECK2-NEXT: add      (still fails, but can be repaired)
#include "core/edit/verifier.h"
#include "core/features/prefixes/prefixes.h"
#include "core/features/prefixes/regrouping.h"
#include "core/model/scope.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

using namespace regrouping;

/// The readers of a row: those in which it does not fail, and those that fail on the same text.
/// Empty unless they disagree.
std::vector<Calls> sidesOf(const Analysis &analysis, const Row &row) {
  std::map<std::optional<std::string_view>, Calls> byText;
  for (size_t call : row.readers) {
    if (!row.isMovable || !canVouch(analysis, call))
      return {};
    const Trace &trace = *analysis.results[call].recovered;
    uint32_t index = trace.checks->firstFrom(row.directive->line);
    const Failure *failure = trace.failureOfDirective(index);
    const Search *place = placeOf(trace, index);
    if (!failure || trace.searches[failure->search].outcome == Outcome::Undefined)
      byText[std::nullopt].insert(call);
    else
      byText[place ? trace.text().line(trace.lineOf(place->match.begin)) : ""].insert(call);
  }
  std::vector<Calls> sides;
  sides.reserve(byText.size());
  for (auto &[text, calls] : byText)
    sides.push_back(std::move(calls));
  std::ranges::sort(sides);
  return sides.size() > 1 ? sides : std::vector<Calls>();
}

/// Prefixes of which each call of each side enables one.
std::vector<std::string> prefixesFor(std::vector<Calls> sides, std::string_view shared,
                                     Regrouping &regrouping) {
  std::vector<std::string> prefixes;
  for (Calls &calls : sides) {
    while (!calls.empty()) {
      std::string prefix(regrouping.widestWithin(calls));
      if (prefix.empty()) {
        prefix = regrouping.unusedName(
            fmt::format("{}{}{}", shared, isDigit(shared.back()) ? "-" : "", *calls.begin() + 1));
        regrouping.enable(prefix, calls);
      }
      std::erase_if(calls,
                    [&](size_t call) { return regrouping.enablersOf(prefix).contains(call); });
      prefixes.push_back(std::move(prefix));
    }
  }
  return prefixes;
}

bool failsOn(const Analysis &analysis, uint32_t line) {
  return std::ranges::any_of(analysis.results, [&](const CallResult &result) {
    const Trace *trace = result.recovered.get();
    return trace && trace->checks->firstFrom(line) != trace->checks->firstFrom(line + 1) &&
           trace->failureOfDirective(trace->checks->firstFrom(line));
  });
}

} // namespace

std::optional<Fix> splitPrefix(const Analysis &analysis, uint32_t line) {
  if (!failsOn(analysis, line))
    return std::nullopt;
  const Text &text = analysis.document->text();
  std::map<uint32_t, Row> rows = rowsOf(*analysis.document);
  if (sidesOf(analysis, rows.at(line)).empty())
    return std::nullopt;
  std::string_view shared = rows.at(line).prefix;
  auto sidesAt = [&](uint32_t number) {
    auto row = rows.find(number);
    return row == rows.end() || row->second.prefix != shared ? std::vector<Calls>()
                                                             : sidesOf(analysis, row->second);
  };

  Regrouping regrouping(*analysis.document);
  std::vector<TextEdit> edits;
  for (auto row = rows.begin(); row != rows.end();) {
    uint32_t first = row->first;
    uint32_t end = first + 1;
    if (std::vector<Calls> sides = sidesAt(first); !sides.empty()) {
      while (sidesAt(end) == sides)
        ++end;
      std::string copies;
      for (const std::string &prefix : prefixesFor(sides, shared, regrouping))
        for (uint32_t number = first; number < end; ++number)
          copies += fmt::format("{}{}", copies.empty() ? "" : text.lineEnding(first),
                                withPrefix(text, rows.at(number), prefix, true));
      edits.push_back({{{first, 0}, text.lineRange(end - 1).end}, std::move(copies)});
    }
    row = rows.lower_bound(end);
  }
  auto all = regrouping.finish(std::move(edits), {shared});
  if (!all)
    return std::nullopt;
  return Fix{fmt::format("Split {} where its calls disagree", shared), std::move(*all)};
}

} // namespace filecheck
