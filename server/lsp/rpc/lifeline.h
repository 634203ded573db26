// Keeps callbacks from reaching an object that has gone, or has lost interest.
#pragma once

#include <memory>

namespace filecheck::lsp {

/// The callbacks may travel through other threads, but must be called on their owner's.
class Lifeline {
public:
  template <typename Function> auto tie(Function function) const {
    return [alive = std::weak_ptr(alive_), function = std::move(function)](const auto &...values) {
      if (!alive.expired())
        function(values...);
    };
  }

  /// Silences the callbacks that have been tied so far.
  void cut() { alive_ = std::make_shared<bool>(); }

private:
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

} // namespace filecheck::lsp
