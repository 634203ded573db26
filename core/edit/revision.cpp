#include "core/edit/revision.h"

#include "core/match/tokens.h"

#include <algorithm>
#include <numeric>

namespace filecheck {
namespace {

bool isOfWholeLines(const TextEdit &edit) {
  return edit.range.start.column == 0 && edit.range.end.column == 0 &&
         (edit.newText.empty() || edit.newText.ends_with('\n'));
}

} // namespace

std::string_view bytesOf(const Text &text, LineSpan lines) {
  uint32_t begin = text.lineStart(lines.begin);
  return text.bytes().substr(begin, text.lineStart(lines.end) - begin);
}

Revision::Revision(std::shared_ptr<const Text> original)
    : original_(std::move(original)), current_(original_), origins_(original_->lineCount()) {
  std::iota(origins_.begin(), origins_.end(), 0);
}

void Revision::advance(std::span<const TextEdit> edits, std::shared_ptr<const Text> edited) {
  if (!edited)
    edited = std::make_shared<Text>(applyEdits(*current_, edits));
  // By current line: how many lines the edits add before it.
  std::vector<int64_t> added(origins_.size() + 1);
  for (const TextEdit &edit : edits) {
    auto [start, end] = edit.range;
    uint32_t untouched = std::min<uint32_t>(end.line + !isOfWholeLines(edit), origins_.size());
    std::fill(origins_.begin() + start.line, origins_.begin() + untouched, none);
    added[untouched] += std::ranges::count(edit.newText, '\n') - int64_t{end.line - start.line};
  }
  std::partial_sum(added.begin(), added.end(), added.begin());
  std::vector<uint32_t> origins(edited->lineCount(), none);
  for (size_t line = 0; line < origins_.size(); ++line)
    if (origins_[line] != none)
      origins[line + added[line]] = origins_[line];
  origins_ = std::move(origins);
  current_ = std::move(edited);
}

uint32_t Revision::placeOf(uint32_t line) const {
  uint32_t first = line;
  uint32_t last = line;
  while (first > 0 && origins_[first - 1] == none)
    --first;
  while (last < origins_.size() && origins_[last] == none)
    ++last;
  uint32_t begin = first == 0 ? 0 : origins_[first - 1] + 1;
  uint32_t end = last < origins_.size() ? origins_[last] : original_->lineCount();
  return last == line || begin == end ? end : std::min(begin + line - first, end - 1);
}

std::vector<Revision::Change> Revision::changes() const {
  std::vector<Change> changes;
  auto isKept = [&](uint32_t before, uint32_t after) {
    return bytesOf(*original_, {before, before + 1}) == bytesOf(*current_, {after, after + 1});
  };
  Change change;
  for (uint32_t line = 0; line <= origins_.size(); ++line) {
    uint32_t origin = line < origins_.size() ? origins_[line] : original_->lineCount();
    if (origin == none)
      continue;
    auto &[before, after] = change;
    before.end = origin, after.end = line;
    // A line can be written anew just as it was.
    while (!before.empty() && !after.empty() && isKept(before.begin, after.begin))
      ++before.begin, ++after.begin;
    while (!before.empty() && !after.empty() && isKept(before.end - 1, after.end - 1))
      --before.end, --after.end;
    if (!before.empty() || !after.empty())
      changes.push_back(change);
    before.begin = origin + 1, after.begin = line + 1;
  }
  return changes;
}

std::vector<TextEdit> Revision::edits() const {
  std::vector<TextEdit> edits;
  auto startOf = [&](uint32_t line) { return original_->positionOf(original_->lineStart(line)); };
  for (auto [before, after] : changes()) {
    bool endsAlike =
        bytesOf(*original_, before).ends_with('\n') == bytesOf(*current_, after).ends_with('\n');
    if (before.size() != after.size() || !endsAlike) {
      edits.push_back(
          {{startOf(before.begin), startOf(before.end)}, std::string(bytesOf(*current_, after))});
      continue;
    }
    for (uint32_t at = 0; at < before.size(); ++at)
      if (std::string_view line = current_->line(after.begin + at);
          line != original_->line(before.begin + at))
        edits.push_back(smallestEdit(*original_, original_->lineRange(before.begin + at), line));
  }
  return edits;
}

TextEdit smallestEdit(const Text &document, Range range, std::string_view text) {
  std::string_view old = document.slice(range);
  uint32_t head = std::ranges::mismatch(old, text).in1 - old.begin();
  while (!isTokenEdge(old, head) || !isTokenEdge(text, head))
    --head;
  uint32_t tail = 0;
  while (head + tail < std::min(old.size(), text.size()) &&
         old.rbegin()[tail] == text.rbegin()[tail])
    ++tail;
  while (!isTokenEdge(old, old.size() - tail) || !isTokenEdge(text, text.size() - tail))
    --tail;
  range.start.column += head;
  range.end.column -= tail;
  return {range, std::string(text.substr(head, text.size() - head - tail))};
}

} // namespace filecheck
