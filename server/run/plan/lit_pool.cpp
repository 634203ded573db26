#include "server/run/plan/lit_pool.h"

#include <algorithm>

namespace filecheck {

std::shared_ptr<Lit> LitPool::get(const LitSetup &setup) {
  constexpr size_t maxLits = 8;
  std::scoped_lock lock(mutex_);
  if (!sweeper_.joinable())
    sweeper_ = std::jthread([this](const std::stop_token &stop) { dropIdle(stop); });
  entries_.remove_if([](const Entry &entry) { return entry.lit->isSpent(); });
  auto found = std::ranges::find_if(
      entries_, [&](const Entry &entry) { return entry.lit->setup() == setup; });
  if (found == entries_.end())
    entries_.push_front({std::make_shared<Lit>(setup)});
  else
    entries_.splice(entries_.begin(), entries_, found);
  entries_.front().used = Clock::now();
  if (entries_.size() > maxLits)
    entries_.pop_back();
  added_.notify_one();
  return entries_.front().lit;
}

void LitPool::clear() {
  std::scoped_lock lock(mutex_);
  entries_.clear();
}

void LitPool::dropIdle(const std::stop_token &stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [this] { return !entries_.empty(); }) && !stop.stop_requested()) {
    Clock::time_point due = entries_.back().used + idleLimit_;
    if (Clock::now() >= due)
      entries_.pop_back();
    else
      added_.wait_until(lock, stop, due, [] { return false; });
  }
}

} // namespace filecheck
