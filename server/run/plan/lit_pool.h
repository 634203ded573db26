// Keeps the lits of the suites in use, so that each loads its configs once for all its tests.
#pragma once

#include "server/run/plan/lit.h"

#include <chrono>
#include <condition_variable>
#include <list>
#include <thread>

namespace filecheck {

/// Thread-safe. A lit that leaves the pool ends once the last run has let go of it.
class LitPool {
public:
  using Clock = std::chrono::steady_clock;

  explicit LitPool(Clock::duration idleLimit = std::chrono::minutes(2)) : idleLimit_(idleLimit) {}

  std::shared_ptr<Lit> get(const LitSetup &setup);
  void clear();

private:
  struct Entry {
    std::shared_ptr<Lit> lit;
    Clock::time_point used;
  };

  void dropIdle(const std::stop_token &stop);

  Clock::duration idleLimit_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::list<Entry> entries_; ///< The most recently used first.
  std::jthread sweeper_;
};

} // namespace filecheck
