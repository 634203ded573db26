#include "server/run/result/run.h"

#include "core/script/script.h"
#include "server/run/system/hash.h"

namespace filecheck {

std::optional<uint32_t> CommandId::findIn(std::span<const Step *const> commands) const {
  for (size_t distance = 0; distance <= std::max<size_t>(number, commands.size()); ++distance)
    for (size_t at : {number + distance, number - distance})
      if (at < commands.size() && commands[at]->text.text() == text)
        return at;
  return std::nullopt;
}

bool Run::madeFrom(const Text &text) const { return textHash == hashOf(text.bytes()); }

} // namespace filecheck
