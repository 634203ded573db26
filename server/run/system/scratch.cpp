#include "server/run/system/scratch.h"

#include "core/script/shell.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <fmt/format.h>
#include <mutex>
#include <set>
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

/// A new private folder, named by `stem` and a number.
std::string makeNumberedFolder(const std::string &stem) {
  static std::atomic<unsigned> counter;
  while (true) {
    // Digits only: random letters in `%t` would now and then match a CHECK-NOT.
    std::string path = fmt::format("{}{}", stem, counter++);
    if (::mkdir(path.c_str(), 0700) == 0)
      return path;
    if (errno != EEXIST)
      throwSystemError("make the scratch folder", path);
  }
}

} // namespace

/// The folder that holds all scratch folders of the moment, and the process that cleans up.
class Scratch::Watchdog {
public:
  static std::shared_ptr<Watchdog> shared() {
    static std::mutex mutex;
    static std::weak_ptr<Watchdog> current;
    std::scoped_lock lock(mutex);
    std::shared_ptr<Watchdog> watchdog = current.lock();
    if (!watchdog || !isFolder(watchdog->folder_) || watchdog->process_->exitStatus())
      current = watchdog = std::make_shared<Watchdog>();
    return watchdog;
  }

  Watchdog() {
    std::string base = temporaryFolder();
    if (!std::ranges::all_of(base, isShellSafe))
      base = realPath("/tmp");
    folder_ = makeNumberedFolder(fmt::format("{}/filecheck-{}-", base, ::getpid()));
    try {
      process_.emplace(
          std::vector<std::string>{"/bin/sh", "-c", watchdogScript, "watchdog", folder_},
          Environment{{"PATH", "/usr/bin:/bin:" + environmentValue("PATH")}},
          std::initializer_list<Process::Given>{{STDIN_FILENO, lifeline_.theirs}});
    } catch (...) {
      removeTree(folder_);
      throw;
    }
    lifeline_.theirs = Descriptor();
  }

  ~Watchdog() { removeTree(folder_); }

  const std::string &folder() const { return folder_; }

  void watch(pid_t group, bool alive) {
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

private:
  Channel lifeline_ = Channel::socket();
  std::string folder_;
  std::optional<Process> process_;
  std::mutex mutex_;
  std::set<pid_t> groups_;
};

Scratch::Scratch()
    : watchdog_(Watchdog::shared()), path_(makeNumberedFolder(watchdog_->folder() + '/')) {}

Scratch::~Scratch() { removeTree(path_); }

void Scratch::watch(pid_t group, bool alive) { watchdog_->watch(group, alive); }

} // namespace filecheck
