#include "server/run/system/printable.h"

#include <algorithm>

namespace filecheck {

std::string printable(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    std::string_view rest = text.substr(at);
    auto byte = static_cast<unsigned char>(text[at]);
    size_t colourEnd =
        rest.starts_with("\x1b[") ? rest.find_first_not_of("0123456789;", 2) : rest.npos;
    if (colourEnd != rest.npos && rest[colourEnd] == 'm') {
      at += colourEnd;
    } else if (byte == 0xC2 && rest.size() > 1 && (rest[1] & 0xE0) == 0x80) {
      result += '?'; // U+0080 to U+009F, which terminals obey too.
      ++at;
    } else if (!rest.starts_with("\r\n")) {
      bool control = (byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7F;
      result += control ? '?' : text[at];
    }
  }
  return result;
}

std::string excerptOf(std::string_view messages) {
  constexpr size_t maxLines = 20, maxBytes = 2000;
  messages = messages.substr(0, messages.find_last_not_of(" \r\n") + 1);
  size_t end = 0;
  for (size_t lines = 0; lines < maxLines && end < messages.size(); ++lines)
    end = std::min(messages.find('\n', end + 1), messages.size());
  end = std::min(end, maxBytes);
  return printable(messages.substr(0, end)) + (end < messages.size() ? "\n..." : "");
}

} // namespace filecheck
