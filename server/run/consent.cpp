#include "server/run/consent.h"

#include "core/text/concat.h"
#include "server/run/limits.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/trust.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <unistd.h>

namespace filecheck {
namespace {

/// For each held file, a note of the one script that may still run. A note that cannot be read
/// approves nothing.
class Holds {
public:
  static Holds &instance() {
    static Holds holds;
    return holds;
  }

  void add(const std::string &path, uint64_t approved) {
    std::scoped_lock lock(mutex_);
    std::string file = fileFor(path);
    if (exists(file) || unwritten_.contains(file))
      return;
    try {
      makeFolders(folder());
      replaceFile(file, noteFor(approved));
    } catch (const std::runtime_error &) {
      unwritten_[file] = noteFor(approved);
    }
  }

  void remove(const std::string &path) {
    std::scoped_lock lock(mutex_);
    std::string file = fileFor(path);
    unwritten_.erase(file);
    ::unlink(file.c_str());
  }

  bool blocks(const std::string &path, uint64_t identity) {
    std::scoped_lock lock(mutex_);
    std::string file = fileFor(path);
    if (auto note = unwritten_.find(file); note != unwritten_.end())
      return note->second != noteFor(identity);
    return exists(file) && tryReadFile(file, limits::settingsFile) != noteFor(identity);
  }

private:
  // Not in the cache, which may be deleted at any time.
  static std::string folder() { return configFolder() + "/held"; }
  static std::string fileFor(const std::string &path) {
    return concat(folder(), '/', Hasher().add(realPath(path)).hex());
  }
  static std::string noteFor(uint64_t identity) { return concat("version 1\n", identity, '\n'); }

  std::mutex mutex_;
  std::map<std::string, std::string> unwritten_;
};

} // namespace

void holdScript(const Test &approved) {
  if (!approved.path.empty())
    Holds::instance().add(approved.path, approved.identity);
}

void releaseScript(const Test &test) {
  if (!test.path.empty())
    Holds::instance().remove(test.path);
}

bool isHeld(const Test &test) {
  if (test.path.empty() || test.settings->trustsEverything)
    return false;
  return Holds::instance().blocks(test.path, test.identity) ||
         std::ranges::any_of(test.drivers, [](const Driver &driver) {
           return driver.text && Holds::instance().blocks(driver.path, driver.identity);
         });
}

bool mayRun(const Test &test) {
  if (!test.runnable() || isHeld(test))
    return false;
  const Settings &settings = *test.settings;
  // Files that `check` was asked to run are trusted, wherever they are.
  auto trusted = [&](const std::string &path) { return isTrusted(path, settings); };
  return (settings.trustsEverything || trusted(test.path)) &&
         (!settings.fileShapesRuns || trusted(settings.file)) &&
         std::ranges::all_of(test.drivers, [&](const Driver &driver) {
           return !driver.text || trusted(driver.path);
         });
}

} // namespace filecheck
