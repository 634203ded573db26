#include "server/run/system/hash.h"

#include <array>
#include <charconv>
#include <xxhash.h>

namespace filecheck {

uint64_t hashOf(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string Hasher::hex() const {
  std::array<char, 16> digits{};
  char *end = std::to_chars(digits.data(), digits.data() + digits.size(), value_, 16).ptr;
  return {digits.data(), end};
}

} // namespace filecheck
