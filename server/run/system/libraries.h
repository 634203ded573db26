// The shared libraries that a program loads, read from its ELF headers without starting it.
#pragma once

#include <set>
#include <string>

namespace filecheck {

/// Those that are found by way of `libraryPath` or a run path, as a build's are and the system's
/// are not. Empty for anything but a 64-bit ELF file.
std::set<std::string> ownLibrariesOf(const std::string &program, const std::string &libraryPath);

} // namespace filecheck
