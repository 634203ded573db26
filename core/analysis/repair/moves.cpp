#include "core/analysis/repair/moves.h"

#include "core/analysis/repair/likeness.h"

#include <algorithm>
#include <set>

namespace filecheck::mending {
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

std::map<uint32_t, uint32_t> findMoves(const Probe &probe, Section section,
                                       std::span<const uint32_t> lines) {
  const std::vector<Directive> &directives = probe.checks().directives;
  std::span all =
      std::span(directives).subspan(section.directives.begin, section.directives.size());
  // A move would change what a NOT or a DAG covers.
  if (!std::ranges::all_of(all, &Directive::isOrdered))
    return {};
  std::set<uint32_t> taken(lines.begin(), lines.end());
  uint32_t first = probe.trace().lineOf(section.output.begin) + 1;
  uint32_t end = probe.trace().lineOf(section.output.end);
  std::map<uint32_t, uint32_t> moves;
  for (uint32_t at = 0, near = first; at < lines.size(); ++at) {
    uint32_t index = section.directives.begin + at;
    near = lines[at] == none ? near : lines[at];
    if (lines[at] != none || !canMove(directives, index))
      continue;
    Likeness likeness(*directives[index].pattern);
    auto fits = [&](uint32_t line) {
      return line >= first && line < end && !taken.contains(line) &&
             likeness.ofText(probe.output().line(line), 1) == 1;
    };
    for (uint32_t distance = 0; distance <= std::min(maxDistance, end - first + 1); ++distance) {
      if (uint32_t line = fits(near + distance) ? near + distance : near - distance; fits(line)) {
        taken.insert(line);
        moves.emplace(line, index);
        break;
      }
    }
  }
  return moves;
}

} // namespace filecheck::mending
