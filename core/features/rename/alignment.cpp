// Neighbouring directives are lined up by blanks after their heads, or before them. A renamed head
// takes up those blanks or gives some back. Where it has too few, the whole block moves over:
//
//   ; ALL:      load        A to WIDE        ; ALL:       load
//   ; A-NEXT:   add            ->            ; WIDE-NEXT: add
#include "core/features/rename/alignment.h"

#include "core/host/comments.h"
#include "core/syntax/check_file.h"
#include "core/text/characters.h"

#include <algorithm>
#include <map>
#include <span>

namespace filecheck {
namespace {

struct Row {
  uint32_t line = 0;
  Span head;
  Span before; ///< The blanks before the head.
  Span after;  ///< Those between the head and a pattern, if no call reads them.
  bool isRenamed = false;
};

std::map<uint32_t, Row> rowsOf(const Document &document, std::string_view prefix) {
  std::map<uint32_t, Row> rows;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    for (const Directive &directive : checks.directives) {
      std::string_view line = document.text().line(directive.line);
      std::string_view lead = line.substr(0, directive.column);
      if (!isCommentLead(lead) || line.substr(0, directive.patternColumn).find('\t') != npos)
        continue;
      uint32_t end = directive.pattern->text.empty() ? directive.headEnd : directive.patternColumn;
      Row row{directive.line,
              {directive.column, directive.headEnd},
              {static_cast<uint32_t>(lead.find_last_not_of(' ') + 1), directive.column},
              {directive.headEnd, end},
              checks.prefixOf(directive) == prefix};
      Span &after = rows.try_emplace(row.line, row).first->second.after;
      after.end = std::min(after.end, end);
    }
  }
  return rows;
}

/// Whether a renamed row and another are in line, by a test of the two.
bool anyPair(std::span<const Row> block, bool (*inLine)(const Row &, const Row &)) {
  return std::ranges::any_of(block, [&](const Row &renamed) {
    return renamed.isRenamed && std::ranges::any_of(block, [&](const Row &other) {
             return !other.isRenamed && inLine(renamed, other);
           });
  });
}

/// The blanks that line the block up, or null if it is not lined up across prefixes.
Span Row::*paddingOf(std::span<const Row> block) {
  if (anyPair(block, [](const Row &a, const Row &b) {
        return a.head.end == b.head.end && a.head.begin != b.head.begin;
      }))
    return &Row::before;
  bool isPadded = std::ranges::any_of(block, [](const Row &row) { return row.after.size() > 1; });
  // A body may be indented from its label.
  bool isInLine = anyPair(block, [](const Row &a, const Row &b) {
    const Span &right = a.after.end > b.after.end ? a.after : b.after;
    return !a.after.empty() && !b.after.empty() && (a.after.end == b.after.end || right.size() > 1);
  });
  return isPadded && isInLine ? &Row::after : nullptr;
}

void realign(std::span<const Row> block, int growth, std::vector<TextEdit> &edits) {
  Span Row::*padding = paddingOf(block);
  if (!padding)
    return;
  auto isMovable = [&](const Row &row) { return padding == &Row::before || !row.after.empty(); };
  int shift = 0;
  for (const Row &row : block) {
    Span blanks = row.*padding;
    int spare = static_cast<int>(blanks.size()) - (blanks.begin > 0 && !blanks.empty());
    if (row.isRenamed && isMovable(row))
      shift = std::max(shift, growth - spare);
  }
  for (const Row &row : block) {
    Span blanks = row.*padding;
    int change = shift - (row.isRenamed ? growth : 0);
    if (change != 0 && isMovable(row))
      edits.push_back(
          {onLine(row.line, blanks), std::string(static_cast<int>(blanks.size()) + change, ' ')});
  }
}

} // namespace

std::vector<TextEdit> keepAlignment(const Document &document, std::string_view prefix,
                                    std::string_view newName) {
  int growth = static_cast<int>(newName.size()) - static_cast<int>(prefix.size());
  std::vector<TextEdit> edits;
  std::vector<Row> block;
  for (const auto &[line, row] : rowsOf(document, prefix)) {
    if (!block.empty() && block.back().line + 1 != line) {
      realign(block, growth, edits);
      block.clear();
    }
    block.push_back(row);
  }
  realign(block, growth, edits);
  return edits;
}

} // namespace filecheck
