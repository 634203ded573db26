// Notices that a file or an environment variable has changed, without reading the file.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace filecheck {

struct Stamp {
  static constexpr uint64_t outdated = 1; ///< A state that nothing has.

  std::string name;   ///< An absolute path, or `$` and the name of an environment variable.
  uint64_t state = 0; ///< Zero for what does not exist.

  auto operator<=>(const Stamp &) const = default;
};

Stamp stampOf(std::string name);

/// Costs one `stat` for each, so it may be polled.
bool unchanged(std::span<const Stamp> stamps);

} // namespace filecheck
