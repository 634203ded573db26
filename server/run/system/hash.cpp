#include "server/run/system/hash.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace filecheck {

uint64_t hashOf(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string Hasher::hex() const { return fmt::format("{:x}", value_); }

} // namespace filecheck
