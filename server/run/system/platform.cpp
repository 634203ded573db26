#include "server/run/system/platform.h"

#include "server/run/system/files.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <fmt/format.h>
#include <random>
#include <sys/utsname.h>
#include <unistd.h>

#if defined(__linux__)
#include <malloc.h>
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#include <sys/random.h>
#else
#include <sys/sysctl.h>
#endif

#ifndef __linux__
extern "C" char **environ;
#endif

namespace filecheck {

std::string systemName() {
  utsname host{};
  ::uname(&host);
  std::string name = host.sysname;
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name;
}

std::string ownProgram() {
#if defined(__linux__)
  // This name goes on working when an upgrade replaces the file. But a container may have no /proc,
  // or one that numbers the processes of another namespace.
  std::string folder = fmt::format("/proc/{}", ::getpid());
  if (realPath("/proc/self") == folder)
    return folder + "/exe";
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel's table holds addresses as numbers.
  return realPath(absolutePath(reinterpret_cast<const char *>(::getauxval(AT_EXECFN))));
#elif defined(__APPLE__)
  std::array<char, PATH_MAX> path{};
  uint32_t size = path.size();
  ::_NSGetExecutablePath(path.data(), &size);
  return realPath(path.data());
#else
#ifdef __NetBSD__
  std::array<int, 4> question{CTL_KERN, KERN_PROC_ARGS, -1, KERN_PROC_PATHNAME};
#else
  std::array<int, 4> question{CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
#endif
  std::array<char, PATH_MAX> path{};
  size_t size = path.size();
  if (::sysctl(question.data(), question.size(), path.data(), &size, nullptr, 0) != 0)
    throwSystemError("find", "this program");
  return path.data();
#endif
}

char **environmentEntries() { return environ; }

std::pair<time_t, long> modificationTime(const struct stat &status) {
#ifdef __APPLE__
  return {status.st_mtime, status.st_mtimespec.tv_nsec};
#else
  return {status.st_mtime, status.st_mtim.tv_nsec};
#endif
}

short closeOthersOnSpawn([[maybe_unused]] posix_spawn_file_actions_t &actions,
                         [[maybe_unused]] const std::set<int> &kept) {
#if defined(__APPLE__)
  return POSIX_SPAWN_CLOEXEC_DEFAULT;
#elif defined(__FreeBSD__) || (defined(__GLIBC__) && __GLIBC_MINOR__ >= 34)
  int last = *kept.rbegin();
  for (int number = 0; number < last; ++number)
    if (!kept.contains(number))
      ::posix_spawn_file_actions_addclose(&actions, number);
  ::posix_spawn_file_actions_addclosefrom_np(&actions, last + 1);
  return 0;
#else
  for (const std::string &name : listFolder("/dev/fd"))
    if (int number = std::stoi(name); !kept.contains(number))
      ::posix_spawn_file_actions_addclose(&actions, number);
  return 0;
#endif
}

unsigned randomNumber() {
  unsigned number = 0;
  return ::getentropy(&number, sizeof number) == 0 ? number : std::random_device()();
}

void releaseFreeMemory() {
#ifdef __GLIBC__
  ::malloc_trim(0);
#endif
}

} // namespace filecheck
