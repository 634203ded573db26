#include "server/run/system/scratch.h"

#include "core/script/shell.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace filecheck {
namespace {

/// Each line that it reads lists the live groups. Its input ends only when we die.
constexpr const char *watchdogScript = R"(
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf -- "$1"; }
)";

std::string makeFolder() {
  static std::atomic<unsigned> counter;
  std::string base = temporaryFolder();
  if (!std::ranges::all_of(base, isShellSafe))
    base = realPath("/tmp");
  while (true) {
    // Digits only: random letters in `%t` would now and then match a CHECK-NOT.
    std::string path = fmt::format("{}/filecheck-{}-{}", base, ::getpid(), counter++);
    if (::mkdir(path.c_str(), 0700) == 0)
      return path;
    if (errno != EEXIST)
      throwSystemError("make the scratch folder", path);
  }
}

} // namespace

Scratch::Scratch() : lifeline_(Channel::socket()) {
  path_ = makeFolder();
  try {
    watchdog_.emplace(std::vector<std::string>{"/bin/sh", "-c", watchdogScript, "watchdog", path_},
                      Environment{{"PATH", "/usr/bin:/bin:" + environmentValue("PATH")}},
                      std::initializer_list<Process::Given>{{STDIN_FILENO, lifeline_.theirs}});
  } catch (...) {
    removeTree(path_);
    throw;
  }
  lifeline_.theirs = Descriptor();
}

Scratch::~Scratch() { removeTree(path_); }

void Scratch::watch(pid_t group, bool alive) {
  std::scoped_lock lock(mutex_);
  if (alive)
    groups_.insert(group);
  else
    groups_.erase(group);
  std::string line;
  for (pid_t id : groups_)
    line += fmt::format("{} ", id);
  lifeline_.send(line + '\n');
}

} // namespace filecheck
