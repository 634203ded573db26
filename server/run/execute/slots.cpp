#include "server/run/execute/slots.h"

#include <algorithm>

namespace filecheck {

Slots::Turn::Turn(Slots &slots, const std::string &path, const std::stop_token &stop)
    : slots_(slots) {
  std::unique_lock lock(slots.mutex_);
  auto &waiting = slots.waiting_;
  auto place = waiting.insert(waiting.end(), path);
  held_ = slots.changed_.wait(lock, stop, [&] {
    auto first = std::ranges::find(waiting, slots.focused_);
    return slots.free_ > 0 && place == (first == waiting.end() ? waiting.begin() : first);
  });
  waiting.erase(place);
  slots.free_ -= held_;
  slots.changed_.notify_all();
}

Slots::Turn::~Turn() {
  std::scoped_lock lock(slots_.mutex_);
  slots_.free_ += held_;
  slots_.changed_.notify_all();
}

void Slots::focus(const std::string &path) {
  std::scoped_lock lock(mutex_);
  focused_ = path;
  changed_.notify_all();
}

int Slots::idle() {
  std::scoped_lock lock(mutex_);
  return static_cast<int>(free_) - static_cast<int>(waiting_.size());
}

} // namespace filecheck
