#include "core/syntax/check_file.h"

#include "core/syntax/directive_finder.h"
#include "core/syntax/validation.h"

#include <algorithm>

namespace filecheck {
namespace {

void findDirectives(const CheckFile &checks, const Text &text, uint32_t first, uint32_t end,
                    std::vector<Directive> &directives) {
  DirectiveFinder finder(checks.flags, *checks.pool);
  end = std::min({end, checks.lines.end, text.lineCount()});
  for (uint32_t line = std::max(first, checks.lines.first); line < end; ++line)
    finder.find(text.line(line), line, directives);
}

} // namespace

std::shared_ptr<const CheckFile> CheckFile::read(const Text &text, const Flags &flags,
                                                 CheckLines lines,
                                                 std::shared_ptr<PatternPool> pool) {
  auto checks = std::make_shared<CheckFile>(
      CheckFile{flags, std::move(lines), pool ? std::move(pool) : std::make_shared<PatternPool>()});
  auto lock = checks->pool->lock();
  findDirectives(*checks, text, 0, text.lineCount(), checks->directives);
  validate(*checks);
  return checks;
}

std::shared_ptr<const CheckFile> CheckFile::reread(const std::shared_ptr<const CheckFile> &previous,
                                                   const Text &text, LineChange change) {
  auto lock = previous->pool->lock();
  std::vector<Directive> changed;
  findDirectives(*previous, text, change.first, change.newEnd, changed);

  std::span<const Directive> old = previous->directives;
  auto before = old.first(previous->firstFrom(change.first));
  auto after = old.subspan(previous->firstFrom(change.oldEnd));
  uint32_t shift = change.newEnd - change.oldEnd; // wraps around when lines are removed
  if (changed.empty() && before.size() + after.size() == old.size() &&
      (shift == 0 || after.empty()))
    return previous;

  auto checks =
      std::make_shared<CheckFile>(CheckFile{previous->flags, previous->lines, previous->pool});
  std::vector<Directive> &directives = checks->directives;
  directives.reserve(before.size() + changed.size() + after.size());
  for (std::span<const Directive> part : {before, std::span<const Directive>(changed), after})
    directives.insert(directives.end(), part.begin(), part.end());
  if (shift != 0)
    for (Directive &directive : std::span(directives).last(after.size()))
      directive.line += shift;
  validate(*checks);
  return checks;
}

std::optional<int> CheckFile::refusal() const {
  for (const Problem &problem : problems)
    if (problem.source != Problem::Source::ImplicitNot || problem.status == 1)
      return problem.status;
  return std::nullopt;
}

std::optional<NumberFormat> CheckFile::formatOf(const Pattern &pattern,
                                                const NumericBlock &block) const {
  if (block.formatIsExplicit)
    return block.format;
  std::optional<NumberFormat> implied;
  for (const Term &term : block.expression) {
    if (term.kind != Term::Kind::Variable && term.kind != Term::Kind::Line)
      continue;
    NumberFormat format = term.kind == Term::Kind::Line
                              ? NumberFormat()
                              : formats[pattern.mentions[term.mention].variable];
    if (implied && format != *implied)
      return std::nullopt;
    implied = format;
  }
  return implied.value_or(block.format);
}

uint32_t CheckFile::firstFrom(uint32_t line) const {
  return std::ranges::lower_bound(directives, line, {}, &Directive::line) - directives.begin();
}

uint32_t CheckFile::directiveAt(Position position) const {
  for (uint32_t index = firstFrom(position.line);
       index < directives.size() && directives[index].line == position.line; ++index)
    if (directives[index].range().touches(position))
      return index;
  return none;
}

} // namespace filecheck
