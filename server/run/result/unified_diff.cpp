#include "server/run/result/unified_diff.h"

#include "server/run/system/printable.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr uint32_t context = 3;

/// To `diff`, nothing follows the last line end.
uint32_t linesIn(const Text &text) {
  return text.lineCount() - (text.lineStart(text.lineCount() - 1) == text.size());
}

std::string marked(char mark, const Text &text, LineSpan lines) {
  std::string result;
  for (uint32_t line = lines.begin; line < std::min(lines.end, linesIn(text)); ++line) {
    std::string_view bytes =
        text.bytes().substr(text.lineStart(line), text.lineStart(line + 1) - text.lineStart(line));
    result += fmt::format("{}{}{}", mark, bytes,
                          bytes.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return result;
}

std::string extent(const Text &text, uint32_t begin, uint32_t end) {
  uint32_t size = std::min(end, linesIn(text)) - begin;
  return fmt::format("{},{}", begin + (size > 0), size);
}

} // namespace

std::string unifiedDiff(std::string_view name, const Revision &revision) {
  const Text &before = revision.original();
  const Text &after = *revision.current();
  // The tab ends a name that has spaces.
  std::string header =
      fmt::format("{}{}", printable(name), name.find(' ') == name.npos ? "\n" : "\t\n");
  std::string diff = fmt::format("--- {}+++ {}", header, header);
  std::vector<Revision::Change> changes = revision.changes();
  for (auto change = changes.begin(); change != changes.end();) {
    uint32_t lead = std::min(context, change->before.begin);
    uint32_t oldBegin = change->before.begin - lead;
    uint32_t newBegin = change->after.begin - lead;
    uint32_t done = oldBegin;
    std::string body;
    do {
      body += marked(' ', before, {done, change->before.begin});
      body += marked('-', before, change->before) + marked('+', after, change->after);
      done = change->before.end;
      ++change;
    } while (change != changes.end() && change->before.begin <= done + 2 * context);
    diff += fmt::format("@@ -{} +{} @@\n{}{}", extent(before, oldBegin, done + context),
                        extent(after, newBegin, change[-1].after.end + context), body,
                        marked(' ', before, {done, done + context}));
  }
  return diff;
}

} // namespace filecheck
