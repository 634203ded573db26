#include "core/features/lints/line_index.h"

#include "core/features/lints/ignore_comments.h"
#include "core/features/lints/passes.h"
#include "core/syntax/check_file.h"

#include <algorithm>

namespace filecheck::lints {
namespace {

struct Scan {
  std::vector<UnreadLine> unreadLines;
  Diagnostics diagnostics;
};

struct Reader {
  const Directive *directive = nullptr;
  const Call *call = nullptr;
};

/// For each line of `[first, end)`, a call that reads it: one that is meant to pass, if any is.
std::vector<Reader> findReaders(const Document &document, uint32_t first, uint32_t end) {
  std::vector<Reader> readers(end - first);
  for (size_t index = 0; index < document.calls().size(); ++index) {
    const Call &call = document.calls()[index];
    size_t twin = document.firstCallLike(index);
    if (twin != index && !document.calls()[twin].negated)
      continue;
    const CheckFile &checks = document.checks(index);
    for (uint32_t at = checks.firstFrom(first), stop = checks.firstFrom(end); at < stop; ++at) {
      Reader &reader = readers[checks.directives[at].line - first];
      if (!reader.call || reader.call->negated)
        reader = {&checks.directives[at], &call};
    }
  }
  return readers;
}

Scan scan(const Document &document, uint32_t first, uint32_t end) {
  const Text &text = document.text();
  uint32_t base = first - (first > 0);
  std::vector<Reader> readers = findReaders(document, base, end + 1);
  std::optional<Prefixes> prefixes;
  Scan result;
  for (uint32_t line = first; line < end; ++line) {
    if (const Reader &reader = readers[line - base]; reader.call) {
      if (!reader.call->negated)
        lintDirective(text, *reader.call, *reader.directive, result.diagnostics);
      continue;
    }
    if (!prefixes)
      prefixes.emplace(document);
    bool beside = (line > 0 && readers[line - base - 1].call) || readers[line - base + 1].call;
    std::optional<UnreadLine> unread = codesIgnoredInFile(text.line(line)).empty()
                                           ? examineUnreadLine(text.line(line), *prefixes, beside)
                                           : UnreadLine{.kind = UnreadLine::Kind::IgnoresFile};
    if (unread) {
      unread->line = line;
      result.unreadLines.push_back(std::move(*unread));
    }
  }
  return result;
}

uint32_t lineOf(const UnreadLine &unread) { return unread.line; }
uint32_t lineOf(const Diagnostic &diagnostic) { return diagnostic.range.start.line; }

void shift(UnreadLine &unread, uint32_t lines) { unread.line += lines; }
void shift(Diagnostic &diagnostic, uint32_t lines) {
  auto move = [&](Range &range) { range.start.line += lines, range.end.line += lines; };
  move(diagnostic.range);
  for (Fix &fix : diagnostic.fixes)
    for (TextEdit &edit : fix.edits)
      move(edit.range);
}

template <typename Item>
std::shared_ptr<const std::vector<Item>> splice(const std::shared_ptr<const std::vector<Item>> &old,
                                                std::vector<Item> fresh, LineChange change) {
  auto from = [&](uint32_t line) {
    return std::ranges::partition_point(*old,
                                        [&](const Item &item) { return lineOf(item) < line; });
  };
  auto first = from(change.first);
  auto after = from(change.oldEnd);
  uint32_t lines = change.newEnd - change.oldEnd; // wraps around when lines are removed
  if (fresh.empty() && first == after && (lines == 0 || after == old->end()))
    return old;
  auto items = std::make_shared<std::vector<Item>>(old->begin(), first);
  std::ranges::move(fresh, std::back_inserter(*items));
  for (; after != old->end(); ++after)
    shift(items->emplace_back(*after), lines);
  return items;
}

bool readLinesAlike(const Document &a, const Document &b) {
  return std::ranges::equal(a.calls(), b.calls(), [&](const Call &x, const Call &y) {
    return x.flags() == y.flags() && x.checkLines == y.checkLines && x.negated == y.negated;
  });
}

} // namespace

LineIndex indexLines(const Document &document) {
  Scan all = scan(document, 0, document.text().lineCount());
  return {std::make_shared<std::vector<UnreadLine>>(std::move(all.unreadLines)),
          std::make_shared<Diagnostics>(std::move(all.diagnostics))};
}

LineIndex reindexLines(const Document &document, const Document &before, const LineIndex &previous,
                       LineChange change) {
  // Lines that shift can enter or leave a part of the document.
  bool partsMove =
      change.oldEnd != change.newEnd && std::ranges::any_of(document.calls(), [](const Call &call) {
        return call.checkLines != CheckLines();
      });
  if (partsMove || !readLinesAlike(before, document))
    return indexLines(document);
  if (change.empty())
    return previous;
  // What a line looks like depends on whether its neighbours are directives.
  change.first -= change.first > 0;
  if (change.newEnd < document.text().lineCount())
    ++change.oldEnd, ++change.newEnd;
  Scan changed = scan(document, change.first, change.newEnd);
  return {splice(previous.unreadLines, std::move(changed.unreadLines), change),
          splice(previous.diagnostics, std::move(changed.diagnostics), change)};
}

} // namespace filecheck::lints
