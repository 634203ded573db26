#include "core/text/blanks.h"

#include "core/text/characters.h"

namespace filecheck {

std::string collapseBlanks(std::string_view text) {
  std::string result(text.size(), '\0');
  char *out = result.data();
  bool afterBlank = false;
  // Without branches: blanks are too frequent and irregular to predict.
  for (char c : text) {
    bool blank = (c == ' ') | (c == '\t');
    *out = c == '\t' ? ' ' : c;
    out += !(blank & afterBlank);
    afterBlank = blank;
  }
  result.resize(out - result.data());
  return result;
}

uint32_t uncollapsedOffset(std::string_view text, uint32_t offset) {
  uint32_t at = 0;
  for (; offset > 0 && at < text.size(); --offset) {
    if (isBlank(text[at++]))
      while (at < text.size() && isBlank(text[at]))
        ++at;
  }
  return at;
}

} // namespace filecheck
