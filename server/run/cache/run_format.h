// The bytes of a cache entry: a format version, a checksum, and the run.
#pragma once

#include "server/run/result/run.h"

namespace filecheck {

std::string encodeRun(const Run &run, uint64_t key);

/// Absent unless `bytes` are just what this version wrote for `key`.
std::optional<Run> decodeRun(std::string_view bytes, uint64_t key);

} // namespace filecheck
