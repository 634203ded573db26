#include "server/run/system/replace.h"

namespace filecheck {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  std::string result;
  size_t copied = 0;
  for (size_t at = 0; (at = text.find(from, copied)) != std::string::npos;
       copied = at + from.size())
    result.append(text, copied, at - copied).append(to);
  if (copied == 0)
    return text;
  result.append(text, copied);
  return result;
}

} // namespace filecheck
