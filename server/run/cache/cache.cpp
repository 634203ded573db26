#include "server/run/cache/cache.h"

#include "server/run/cache/run_format.h"
#include "server/run/system/files.h"
#include "server/run/system/hash.h"
#include "server/run/system/platform.h"

#include <algorithm>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

namespace filecheck {
namespace {

constexpr size_t maxRemembered = 16;
constexpr size_t blockSize = 4096;

bool isPrivate(const std::string &folder) {
  struct stat status{};
  return ::stat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
         ((status.st_mode & 077) == 0 || ::chmod(folder.c_str(), 0700) == 0);
}

} // namespace

std::string RunCache::fileFor(uint64_t key) const {
  return fmt::format("{}/{}", folder_, Hasher().add(key).hex());
}

std::shared_ptr<const Run> RunCache::find(uint64_t key) {
  {
    std::scoped_lock lock(mutex_);
    if (auto entry = std::ranges::find(recent_, key, &Entry::key); entry != recent_.end())
      return entry->run;
  }
  std::string file = fileFor(key);
  std::optional<std::string> bytes;
  try {
    bytes = isPrivate(folder_) ? tryReadFile(file, diskLimit_) : std::nullopt;
  } catch (const ResourceError &) {
    return nullptr; // The run that follows a miss reports it.
  }
  std::optional<Run> run = bytes ? decodeRun(*bytes, key) : std::nullopt;
  if (!run)
    return nullptr;
  ::utimensat(AT_FDCWD, file.c_str(), nullptr, 0); // Eviction goes by this time.
  auto shared = std::make_shared<const Run>(std::move(*run));
  remember({key, bytes->size(), shared});
  return shared;
}

void RunCache::store(uint64_t key, const std::shared_ptr<const Run> &run) {
  std::string bytes = encodeRun(*run, key);
  remember({key, bytes.size(), run});
  try {
    makeFolders(folder_);
    if (bytes.size() > diskLimit_ / 4 || !isPrivate(folder_))
      return;
    replaceFile(fileFor(key), bytes);
    size_t cost = bytes.size() + blockSize;
    std::unique_lock lock(mutex_);
    bool due = untilEviction_ <= cost;
    untilEviction_ = due ? diskLimit_ / 8 : untilEviction_ - cost;
    lock.unlock();
    if (due)
      evictFiles();
  } catch (const std::runtime_error &) {
    return; // The disk is full or read-only, and the run is still in memory.
  }
}

void RunCache::remember(Entry entry) {
  std::scoped_lock lock(mutex_);
  recent_.remove_if([&](const Entry &old) { return old.key == entry.key; });
  recent_.push_front(std::move(entry));
  size_t total = 0, count = 0;
  recent_.remove_if([&](const Entry &old) {
    return (total += old.size) > limits::memoryCache || ++count > maxRemembered;
  });
}

void RunCache::evictFiles() const {
  struct File {
    std::pair<time_t, long> used;
    size_t size;
    std::string path;
  };
  std::vector<File> files;
  for (const std::string &name : listFolder(folder_)) {
    std::string path = fmt::format("{}/{}", folder_, name);
    if (struct stat status{}; ::lstat(path.c_str(), &status) == 0)
      files.push_back({modificationTime(status), status.st_size + blockSize, std::move(path)});
  }
  std::ranges::sort(files, std::greater(), &File::used);
  // This leaves room for what is written before the next look.
  size_t total = 0;
  for (const File &file : files) {
    total += file.size;
    if (total > diskLimit_ - diskLimit_ / 8)
      ::unlink(file.path.c_str());
  }
}

} // namespace filecheck
