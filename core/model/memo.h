// Lets a feature carry its work from one version of a document to the next.
#pragma once

#include <memory>
#include <mutex>

namespace filecheck {

/// The latest value that a feature worked out, for this analysis or an earlier one. Many analyses
/// are superseded, or only try an edit out, so the value is made when it is asked for. Thread-safe.
class Memo {
public:
  explicit Memo(const Memo *earlier) : latest_(earlier ? earlier->latest<void>() : nullptr) {}

  /// `Value` is the type that was stored.
  template <typename Value> std::shared_ptr<const Value> latest() const {
    std::scoped_lock lock(mutex_);
    return std::static_pointer_cast<const Value>(latest_);
  }

  void store(std::shared_ptr<const void> value) {
    std::scoped_lock lock(mutex_);
    latest_ = std::move(value);
  }

private:
  mutable std::mutex mutex_;
  std::shared_ptr<const void> latest_;
};

} // namespace filecheck
