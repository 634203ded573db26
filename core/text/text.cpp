#include "core/text/text.h"

#include <algorithm>
#include <cstring>

namespace filecheck {
namespace {

void appendLineStarts(std::string_view bytes, uint32_t base, std::vector<uint32_t> &starts) {
  for (size_t at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1))
    starts.push_back(base + static_cast<uint32_t>(at) + 1);
}

// Texts are megabytes long and nearly equal, so both searches skip whole chunks with memcmp.
constexpr size_t chunk = 1024;

size_t commonPrefix(std::string_view a, std::string_view b) {
  size_t limit = std::min(a.size(), b.size());
  size_t size = 0;
  while (size + chunk <= limit && std::memcmp(&a[size], &b[size], chunk) == 0)
    size += chunk;
  while (size < limit && a[size] == b[size])
    ++size;
  return size;
}

size_t commonSuffix(std::string_view a, std::string_view b) {
  size_t limit = std::min(a.size(), b.size());
  size_t size = 0;
  while (size + chunk <= limit &&
         std::memcmp(&a[a.size() - size - chunk], &b[b.size() - size - chunk], chunk) == 0)
    size += chunk;
  while (size < limit && a[a.size() - size - 1] == b[b.size() - size - 1])
    ++size;
  return size;
}

} // namespace

Text::Text(std::string bytes) : bytes_(std::move(bytes)), lineStarts_{0} {
  appendLineStarts(bytes_, 0, lineStarts_);
}

Text Text::replaced(Range range, std::string_view replacement) const {
  uint32_t begin = offsetOf(range.start);
  uint32_t end = std::max(begin, offsetOf(range.end));

  Text result;
  result.bytes_.reserve(bytes_.size() - (end - begin) + replacement.size());
  result.bytes_.append(bytes_, 0, begin).append(replacement).append(bytes_, end);

  auto &starts = result.lineStarts_;
  starts.reserve(lineStarts_.size() + 1);
  starts.assign(lineStarts_.begin(), std::ranges::upper_bound(lineStarts_, begin));
  appendLineStarts(replacement, begin, starts);
  size_t shifted = starts.size();
  starts.insert(starts.end(), std::ranges::upper_bound(lineStarts_, end), lineStarts_.end());
  uint32_t growth = result.size() - size(); // wraps around when the text shrinks
  for (uint32_t &start : std::span(starts).subspan(shifted))
    start += growth;
  return result;
}

std::string_view Text::line(uint32_t line) const {
  std::string_view content = bytes().substr(lineStart(line), lineStart(line + 1) - lineStart(line));
  if (content.ends_with('\n'))
    content.remove_suffix(content.ends_with("\r\n") ? 2 : 1);
  return content;
}

Range Text::lineRange(uint32_t number) const {
  return onLine(number, {0, static_cast<uint32_t>(line(number).size())});
}

uint32_t Text::offsetOf(Position position) const {
  if (position.line >= lineCount())
    return size();
  return lineStart(position.line) + std::min<uint32_t>(position.column, line(position.line).size());
}

Position Text::positionOf(uint32_t offset) const {
  offset = std::min(offset, size());
  auto start = std::ranges::upper_bound(lineStarts_, offset) - 1;
  return {static_cast<uint32_t>(start - lineStarts_.begin()), offset - *start};
}

std::string_view Text::slice(Range range) const {
  uint32_t begin = offsetOf(range.start);
  return bytes().substr(begin, std::max(begin, offsetOf(range.end)) - begin);
}

std::string_view Text::lineEnding(uint32_t line) const {
  // The last line has no end of its own, so it follows the one before.
  uint32_t next = line < lineCount() - 1 ? line + 1 : lineCount() - 1;
  return bytes().substr(0, lineStart(next)).ends_with("\r\n") ? "\r\n" : "\n";
}

LineChange changedLines(const Text &before, const Text &after) {
  auto prefix = static_cast<uint32_t>(commonPrefix(before.bytes(), after.bytes()));
  if (prefix == before.size() && prefix == after.size())
    return {};
  auto suffix = static_cast<uint32_t>(
      commonSuffix(before.bytes().substr(prefix), after.bytes().substr(prefix)));
  return {before.positionOf(prefix).line, before.positionOf(before.size() - suffix).line + 1,
          after.positionOf(after.size() - suffix).line + 1};
}

std::string applyEdits(const Text &text, std::span<const TextEdit> edits) {
  std::vector<const TextEdit *> ordered;
  ordered.reserve(edits.size());
  for (const TextEdit &edit : edits)
    ordered.push_back(&edit);
  std::ranges::stable_sort(ordered, {}, &TextEdit::range);

  std::string result;
  uint32_t copied = 0;
  for (const TextEdit *edit : ordered) {
    uint32_t begin = std::max(copied, text.offsetOf(edit->range.start));
    result.append(text.bytes().substr(copied, begin - copied)).append(edit->newText);
    copied = std::max(begin, text.offsetOf(edit->range.end));
  }
  return result.append(text.bytes().substr(copied));
}

} // namespace filecheck
