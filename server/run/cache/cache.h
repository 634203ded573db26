// Finished runs, in memory and on disk. Whatever goes wrong with it costs only a miss.
#pragma once

#include "server/run/result/run.h"
#include "server/run/system/limits.h"

#include <list>
#include <mutex>

namespace filecheck {

/// Thread-safe. Several programs may share one folder.
class RunCache {
public:
  explicit RunCache(std::string folder, size_t diskLimit = limits::diskCache)
      : folder_(std::move(folder)), diskLimit_(diskLimit) {}

  std::shared_ptr<const Run> find(uint64_t key);
  void store(uint64_t key, const std::shared_ptr<const Run> &run);

private:
  struct Entry {
    uint64_t key;
    size_t size;
    std::shared_ptr<const Run> run;
  };

  std::string fileFor(uint64_t key) const;
  void remember(Entry entry);
  void evictFiles() const;

  std::string folder_;
  size_t diskLimit_;
  std::mutex mutex_;
  std::list<Entry> recent_;  ///< Newest first.
  size_t untilEviction_ = 0; ///< Bytes that may be written before the folder is measured again.
};

} // namespace filecheck
