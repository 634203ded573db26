#include "server/run/system/stamp.h"

#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/platform.h"

#include <algorithm>
#include <cstdlib>
#include <sys/stat.h>

namespace filecheck {
namespace {

uint64_t stateOf(const std::string &name) {
  if (name.starts_with('$')) {
    const char *value = std::getenv(name.c_str() + 1);
    return value ? hashOf(value) : 0;
  }
  struct stat status{};
  if (::stat(name.c_str(), &status) != 0)
    return 0;
  auto [seconds, nanoseconds] = modificationTime(status);
  // The change time catches a file that was rewritten with its modification time kept. It counts
  // only seconds, and a linker makes its output executable just after the last write.
  return Hasher()
      .add(status.st_ino, status.st_size, seconds, nanoseconds, status.st_ctime, status.st_mode)
      .value();
}

} // namespace

Stamp stampOf(std::string name) {
  uint64_t state = stateOf(name);
  return {std::move(name), state};
}

bool unchanged(std::span<const Stamp> stamps) {
  return std::ranges::all_of(stamps,
                             [](const Stamp &stamp) { return stateOf(stamp.name) == stamp.state; });
}

} // namespace filecheck
