#include "server/run/test/consent.h"

#include "server/run/settings/trust.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/limits.h"
#include "server/run/system/log.h"

#include <algorithm>
#include <fmt/format.h>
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

  /// An earlier note stands, unless it is `superseded`.
  void add(const std::string &path, uint64_t approved, std::optional<uint64_t> superseded) {
    std::scoped_lock lock(mutex_);
    std::string file = fileFor(path);
    std::string fallback; // Approves nothing, as an earlier note that cannot be read may not.
    try {
      if (std::optional<std::string> note = read(file);
          note && !(superseded && note == noteFor(*superseded)))
        return;
      fallback = noteFor(approved);
      makeFolders(folder());
      replaceFile(file, noteFor(approved));
    } catch (const std::runtime_error &error) {
      logLine(LogLevel::Error, "the hold on {} will not outlast this server: {}", path,
              error.what());
      unwritten_[file] = fallback;
    }
  }

  void remove(const std::string &path) {
    std::scoped_lock lock(mutex_);
    std::string file = fileFor(path);
    unwritten_.erase(file);
    ::unlink(file.c_str());
  }

  bool has(const std::string &path) {
    std::scoped_lock lock(mutex_);
    return read(fileFor(path)).has_value();
  }

  bool blocks(const std::string &path, uint64_t identity, std::optional<uint64_t> identityOfLines) {
    std::scoped_lock lock(mutex_);
    std::optional<std::string> note = read(fileFor(path));
    return note && note != noteFor(identity) && note != noteFor(identityOfLines.value_or(identity));
  }

private:
  std::optional<std::string> read(const std::string &file) const {
    if (auto note = unwritten_.find(file); note != unwritten_.end())
      return note->second;
    if (!exists(file))
      return std::nullopt;
    return tryReadFile(file, limits::settingsFile).value_or("");
  }

  // Not in the cache, which may be deleted at any time.
  static std::string folder() { return configFolder() + "/held"; }
  static std::string fileFor(const std::string &path) {
    return fmt::format("{}/{}", folder(), Hasher().add(realPath(path)).hex());
  }
  static std::string noteFor(uint64_t identity) { return fmt::format("version 1\n{}\n", identity); }

  std::mutex mutex_;
  std::map<std::string, std::string> unwritten_;
};

std::optional<uint64_t> identityOfLines(const Test &test) {
  return test.runsItself() ? test.runFiles.front().identityOfLines : std::nullopt;
}

} // namespace

void holdScript(const Test &approved) {
  // A note that approves only the script lines would let an edit to the executed text through.
  if (!approved.path.empty())
    Holds::instance().add(approved.path, approved.identity, identityOfLines(approved));
}

void releaseScript(const Test &test) {
  if (!test.path.empty())
    Holds::instance().remove(test.path);
}

bool isReleased(const Test &test) {
  return !test.path.empty() && !Holds::instance().has(test.path);
}

bool isHeld(const Test &test) {
  if (test.path.empty() || test.settings->trustsEverything)
    return false;
  return Holds::instance().blocks(test.path, test.identity, identityOfLines(test)) ||
         std::ranges::any_of(test.runFiles, [](const RunFile &runFile) { return isHeld(runFile); });
}

bool isHeld(const RunFile &runFile) {
  return runFile.text &&
         Holds::instance().blocks(runFile.path, runFile.identity, runFile.identityOfLines);
}

bool mayRun(const Test &test) {
  if (!test.runnable() || isHeld(test))
    return false;
  const Settings &settings = *test.settings;
  // Files that `check` was asked to run are trusted, wherever they are.
  auto trusted = [&](const std::string &path) { return isTrusted(path, settings); };
  return (settings.trustsEverything || trusted(test.path)) &&
         (!settings.fileShapesRuns || trusted(settings.file)) &&
         std::ranges::all_of(test.runFiles, [&](const RunFile &runFile) {
           return !runFile.text || trusted(runFile.path);
         });
}

} // namespace filecheck
