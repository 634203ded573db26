// Finds the directives that a line diff drops in one place, and that fit a line in another.
#include "core/features/repair/pairing.h"
#include "core/features/repair/similarity.h"

#include <algorithm>

namespace filecheck::repairing {
namespace {

using Kind = Directive::Kind;

constexpr uint32_t maxDistance = 300;
/// A pattern that is mostly wildcards fits anywhere.
constexpr size_t leastText = 4;

bool canMove(const std::vector<Directive> &directives, uint32_t index) {
  const Directive &directive = directives[index];
  size_t text = 0;
  for (const Piece &piece : directive.pattern->pieces)
    text += piece.kind == Piece::Kind::Text ? piece.span.size() : 0;
  bool goesOn = index + 1 < directives.size() && directives[index + 1].kind == Kind::Same;
  return (directive.kind == Kind::Plain || directive.kind == Kind::Next) && directive.count == 1 &&
         !directive.pattern->mode.literal && !goesOn && text >= leastText;
}

} // namespace

std::map<uint32_t, uint32_t> findMoves(const OutputSearcher &searcher, Section section,
                                       std::span<const uint32_t> lines) {
  const std::vector<Directive> &directives = searcher.checks().directives;
  std::span all =
      std::span(directives).subspan(section.directives.begin, section.directives.size());
  // A move would change what a NOT or a DAG covers.
  if (!std::ranges::all_of(all, &Directive::isOrdered))
    return {};
  uint32_t first = searcher.trace().lineOf(section.output.begin) + 1;
  uint32_t end = searcher.trace().lineOf(section.output.end);
  std::vector<bool> taken(end + 1 - first); // From `first` on.
  for (uint32_t line : lines)
    if (line >= first && line < end)
      taken[line - first] = true;
  std::map<uint32_t, uint32_t> moves;
  for (uint32_t at = 0, near = first; at < lines.size(); ++at) {
    uint32_t index = section.directives.begin + at;
    near = lines[at] == none ? near : lines[at];
    if (lines[at] != none || !canMove(directives, index))
      continue;
    Similarity similarity(*directives[index].pattern);
    auto fits = [&](uint32_t line) {
      return line >= first && line < end && !taken[line - first] &&
             similarity.ofText(searcher.output().line(line), 1) == 1;
    };
    for (uint32_t distance = 0; distance <= std::min(maxDistance, end - first + 1); ++distance) {
      if (uint32_t line = fits(near + distance) ? near + distance : near - distance; fits(line)) {
        taken[line - first] = true;
        moves.emplace(line, index);
        break;
      }
    }
  }
  return moves;
}

} // namespace filecheck::repairing
