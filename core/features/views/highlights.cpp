#include "core/features/views/views.h"

#include "core/syntax/check_file.h"

#include <algorithm>
#include <utility>

namespace filecheck {
namespace {

using Kind = Highlight::Kind;

/// What lies between the named parts of a block is punctuation.
void addPiece(const Directive &directive, uint32_t index, std::vector<Highlight> &found) {
  const Pattern &pattern = *directive.pattern;
  const Piece &piece = pattern.pieces[index];
  uint32_t done = piece.span.begin;
  auto add = [&](uint32_t end, Kind kind) {
    if (end > done)
      found.push_back({directive.rangeOf({std::exchange(done, end), end}), kind});
  };
  if (piece.kind == Piece::Kind::Text || piece.kind == Piece::Kind::Broken)
    return add(piece.span.end, Kind::Text);

  std::vector<std::pair<Span, Kind>> parts;
  for (const Mention &mention : pattern.mentions)
    if (mention.piece == index)
      parts.emplace_back(mention.name, mention.defines() ? Kind::Definition : Kind::Use);
  if (!piece.body.empty())
    parts.emplace_back(piece.body, Kind::Regex);
  if (piece.number != none)
    for (const Term &term : pattern.numbers[piece.number].expression)
      if (term.kind == Term::Kind::Literal || term.kind == Term::Kind::Line)
        parts.emplace_back(term.span, term.kind == Term::Kind::Line ? Kind::Use : Kind::Number);
  std::ranges::sort(parts);
  for (auto [span, kind] : parts) {
    add(span.begin, Kind::Punctuation);
    add(span.end, kind);
  }
  add(piece.span.end, Kind::Punctuation);
}

} // namespace

std::vector<Highlight> highlights(const Document &document, uint32_t firstLine, uint32_t endLine) {
  endLine = std::min(endLine, document.text().lineCount());
  firstLine = std::min(firstLine, endLine);
  // Calls may read one line from different prefixes on. The leftmost covers the others.
  std::vector<const Directive *> byLine(endLine - firstLine);
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    for (uint32_t index = checks.firstFrom(firstLine), end = checks.firstFrom(endLine); index < end;
         ++index) {
      const Directive &directive = checks.directives[index];
      if (const Directive *&entry = byLine[directive.line - firstLine];
          !entry || directive.column < entry->column)
        entry = &directive;
    }
  }
  std::vector<Highlight> found;
  for (const Directive *directive : byLine) {
    if (!directive)
      continue;
    found.push_back({directive->headRange(), Kind::Head});
    for (uint32_t index = 0; index < directive->pattern->pieces.size(); ++index)
      addPiece(*directive, index, found);
  }
  return found;
}

} // namespace filecheck
