// Bounds on what a test may cost, all far above real use.
#pragma once

#include <cstddef>

namespace filecheck::limits {

inline constexpr size_t megabyte = size_t{1} << 20;

inline constexpr size_t testFile = 64 * megabyte;
inline constexpr size_t settingsFile = megabyte;
inline constexpr size_t commandOutput = 128 * megabyte; ///< Also a call's input.
inline constexpr size_t runOutput = 512 * megabyte;     ///< The distinct inputs of a test's calls.
inline constexpr size_t writtenFile = 2048 * megabyte;
inline constexpr size_t diskCache = 512 * megabyte;
inline constexpr size_t memoryCache = 16 * megabyte;

} // namespace filecheck::limits
