// A capture pins its value only through its uses. When a repair drops the last of them, any value
// would pass, so the name is written out, if it is one that the test spells anyway:
//
//   ; CHECK-NEXT: br label [[EXIT:%.*]]               ; CHECK-NEXT: br label %exit
//   ; CHECK:      br i1 [[C]], label [[EXIT]]    ->   ; CHECK:      exit:
//   ; CHECK:      exit:
#include "core/features/repair/call_repair.h"

#include "core/edit/pattern_text.h"
#include "core/ir/words.h"
#include "core/model/bindings.h"
#include "core/model/scope.h"

#include <map>
#include <set>

namespace filecheck::repairing {
namespace {

/// The label that a capture is under, and its name: these outlast a repair, as its place does not.
using CaptureName = std::pair<std::string_view, std::string_view>;

/// Calls `visit` with each capture of a call's directives, and whether anything uses it.
void forEachCapture(const Document &document, size_t call, const auto &visit) {
  std::set<Site> used;
  for (const Link &link : document.bindings(call).links)
    used.insert(link.definition);
  const CheckFile &checks = document.checks(call);
  std::string_view label;
  for (uint32_t index = 0; index < checks.directives.size(); ++index) {
    const Pattern &pattern = checks.pattern(index);
    if (checks.directives[index].kind == Directive::Kind::Label)
      label = pattern.text;
    for (const Piece &piece : pattern.pieces)
      if (Site site{index, piece.mention}; piece.kind == Piece::Kind::Capture)
        visit(CaptureName(label, pattern.nameOf(site.in(checks))), site, used.contains(site));
  }
}

/// Of values and of blocks.
std::set<std::string_view> namesSpelledIn(const Text &text) {
  std::set<std::string_view> names;
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    for (const ir::Word &word : ir::wordsOf(text.line(line)))
      if (!ir::isNumber(word.name()) &&
          (word.sigil() || text.line(line).substr(word.span.end).starts_with(':')))
        names.insert(word.name());
  return names;
}

} // namespace

std::vector<TextEdit> pinOrphanedCaptures(const Document &before, const Analysis &after) {
  const Document &document = *after.document;
  std::set<std::string_view> names = namesSpelledIn(before.text());
  std::map<Range, std::set<std::string_view>> values; ///< Has an empty one if it must stay.
  for (size_t call = 0; call < document.calls().size(); ++call) {
    std::set<CaptureName> wereUsed;
    forEachCapture(before, call, [&](CaptureName name, Site, bool used) {
      if (used)
        wereUsed.insert(name);
    });
    const CheckFile &checks = document.checks(call);
    const Trace *trace = after.results[call].recovered.get();
    forEachCapture(document, call, [&](CaptureName name, Site site, bool used) {
      const Search *search = trace ? placeOf(*trace, site.pattern) : nullptr;
      bool orphaned = search && !used && wereUsed.contains(name);
      Span block = checks.pattern(site.pattern).pieces[site.in(checks).piece].span;
      values[checks.directives[site.pattern].rangeOf(block)].insert(
          orphaned ? trace->valuesOf(*search)[site.mention] : "");
    });
  }
  std::vector<TextEdit> edits;
  for (const auto &[range, inCalls] : values) {
    std::string_view value = *inCalls.begin();
    if (inCalls.size() == 1 && !value.empty() && names.contains(ir::Word{{}, value}.name()))
      edits.push_back({range, escapePattern(document, value)});
  }
  return edits;
}

} // namespace filecheck::repairing
