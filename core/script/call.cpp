#include "core/script/call.h"

namespace filecheck {

std::optional<Location> Call::locate(const FlagValue &value, Span part) const {
  if (value.argument >= arguments.size())
    return std::nullopt;
  uint32_t begin = value.offset + part.begin;
  for (const auto &[offset, origin] : arguments[value.argument].origins) {
    if (begin < offset)
      continue;
    uint32_t column = origin.range.start.column + (begin - offset);
    if (column + part.size() <= origin.range.end.column)
      return Location{onLine(origin.range.start.line, {column, column + part.size()}), origin.file};
  }
  return std::nullopt;
}

} // namespace filecheck
