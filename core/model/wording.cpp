#include "core/model/wording.h"

#include "core/text/characters.h"
#include "core/text/sorted.h"

#include <algorithm>
#include <fmt/format.h>
#include <utf8.h>

namespace filecheck {
namespace {

constexpr size_t maxValues = 3;
constexpr size_t maxValueSize = 32;

/// `limit`, or less so as not to cut a character in two.
size_t cutAt(std::string_view text, size_t limit) {
  constexpr size_t longestCharacter = 4;
  if (text.size() <= limit)
    return text.size();
  size_t valid = utf8::find_invalid(text.begin(), text.begin() + limit) - text.begin();
  return limit - valid < longestCharacter ? valid : limit;
}

std::string shortened(std::string_view value) {
  size_t size = cutAt(value, std::min(value.find_first_of("\r\n"), maxValueSize));
  return value.empty() ? "\"\""
                       : fmt::format("{}{}", value.substr(0, size), size < value.size() ? "…" : "");
}

} // namespace

std::string quote(std::string_view text) {
  constexpr size_t longest = 160;
  size_t size = cutAt(text, longest);
  std::string quoted = "`";
  for (char c : text.substr(0, size))
    quoted += c == '\n' ? "\\n" : c == '\r' ? "\\r" : std::string(1, c);
  return quoted + (size < text.size() ? "...`" : "`");
}

std::string nameCalls(const Document &document, std::span<const size_t> calls) {
  constexpr std::string_view runLine = "RUN line ";
  constexpr size_t most = 6;
  std::vector<std::string_view> names;
  for (size_t call : calls)
    appendIfNew<std::string_view>(names, document.calls()[call].name);
  bool allNumbers = std::ranges::all_of(names, [&](std::string_view name) {
    return name.starts_with(runLine) && std::ranges::all_of(name.substr(runLine.size()), isDigit);
  });

  std::string list = !allNumbers ? "" : names.size() > 1 ? "RUN lines " : "RUN line ";
  for (size_t index = 0; index < names.size(); ++index) {
    if (index == most)
      return fmt::format("{} and {} more", list, names.size() - most);
    list += index == 0 ? "" : index + 1 == names.size() ? " and " : ", ";
    list += names[index].substr(allNumbers ? runLine.size() : 0);
  }
  return list;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listValues(std::span<const std::string> values) {
  std::string list;
  for (size_t index = 0; index < std::min(values.size(), maxValues + 1); ++index)
    list += fmt::format("{}{}", index > 0 ? " | " : "",
                        index < maxValues ? shortened(values[index]) : "…");
  return list;
}

} // namespace filecheck
