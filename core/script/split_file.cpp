#include "core/script/split_file.h"

namespace filecheck {

std::optional<std::string_view> partMarker(std::string_view line) {
  size_t leader = line.starts_with("//") ? 2 : 1;
  if (line.size() < leader || !line.substr(leader).starts_with("--- "))
    return std::nullopt;
  return line.substr(leader + 4);
}

std::vector<FilePart> findParts(const Text &text) {
  std::vector<FilePart> parts;
  for (uint32_t line = 0; line < text.lineCount(); ++line) {
    if (auto name = partMarker(text.line(line))) {
      if (!parts.empty())
        parts.back().end = line;
      parts.push_back({std::string(*name), line + 1});
    }
  }
  return parts;
}

} // namespace filecheck
