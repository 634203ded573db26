// Fast hashes for cache keys and checksums. They are the same in every process.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace filecheck {

uint64_t hashOf(std::string_view bytes, uint64_t seed = 0);

/// Hashes a sequence of strings and numbers.
class Hasher {
public:
  template <typename... Parts> Hasher &add(const Parts &...parts) {
    (mix(parts), ...);
    return *this;
  }

  uint64_t value() const { return value_; }
  std::string hex() const;

private:
  void mix(std::string_view bytes) { value_ = hashOf(bytes, value_); }
  void mix(uint64_t number) { mix({reinterpret_cast<const char *>(&number), sizeof number}); }

  uint64_t value_ = 0;
};

} // namespace filecheck
