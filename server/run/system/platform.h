// What Linux, macOS and the BSDs each do in their own way. The rest of the program is POSIX.
#pragma once

#include <ctime>
#include <set>
#include <spawn.h>
#include <string>
#include <sys/stat.h>
#include <utility>

namespace filecheck {

/// As in lit's `system-` features: `linux`, `darwin`, `freebsd`.
std::string systemName();

/// A path by which another process can start the file that this one runs.
std::string ownProgram();

/// This process's variables, as `NAME=value`. A null pointer ends them.
char **environmentEntries();

/// Seconds and nanoseconds.
std::pair<time_t, long> modificationTime(const struct stat &status);

/// Lets a child have only the `kept` descriptors. Returns the flags that the spawn then needs.
short closeOthersOnSpawn(posix_spawn_file_actions_t &actions, const std::set<int> &kept);

/// Hard to guess. Unlike `std::random_device` in libc++, it needs no free descriptor.
unsigned randomNumber();

/// Hands freed memory back to the system, where the allocator would keep it.
void releaseFreeMemory();

} // namespace filecheck
