#include "core/analysis/wording.h"

#include "core/text/characters.h"
#include "core/text/concat.h"
#include "core/text/sorted.h"

#include <algorithm>

namespace filecheck {

std::string quote(std::string_view text) {
  constexpr size_t longest = 160;
  size_t size = std::min(text.size(), longest);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80)
    --size; // Not inside a UTF-8 character.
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
      return concat(list, " and ", names.size() - most, " more");
    list += index == 0 ? "" : index + 1 == names.size() ? " and " : ", ";
    list += names[index].substr(allNumbers ? runLine.size() : 0);
  }
  return list;
}

std::string counted(size_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

} // namespace filecheck
