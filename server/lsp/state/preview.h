// A first result after an edit to the code of a slow test: the edited function is compiled alone,
// and takes the place of its old code in the last output. It stands until the full run ends.
#pragma once

#include "server/lsp/rpc/lifeline.h"
#include "server/lsp/state/services.h"
#include "server/run/result/join.h"

#include <map>

namespace filecheck::lsp {

/// Used on the main thread only.
class Preview {
public:
  /// A run that ended well, and the version that it was made from.
  struct Base {
    Test test;
    std::shared_ptr<const Run> run;
  };

  /// `onChange` is called from the loop when there is a new output.
  Preview(Services &services, Task onChange)
      : services_(services), onChange_(std::move(onChange)) {}
  ~Preview() { outdate(); }

  /// Without a base there are no previews.
  void setBase(std::optional<Base> base) { base_ = std::move(base); }
  bool isPossible(const Test &test) const { return base_ && base_->test.identity == test.identity; }

  /// Runs one call after another on the function at `line`. It starts none after `patience`.
  void start(const Test &test, uint32_t line, std::chrono::milliseconds patience);
  /// Stops the work. The outputs so far are from older code, and so only stale.
  void outdate();
  void clear();

  /// Replaces the stale outputs for which there is a preview.
  void applyTo(JoinedCalls &joined);

private:
  using CallId = std::pair<uint32_t, std::optional<uint32_t>>; ///< A command, and an ordinal in it.

  Services &services_;
  Task onChange_;
  std::optional<Base> base_;
  std::map<CallId, CallOutput> outputs_;
  std::stop_source stop_;
  Lifeline lifeline_;
};

} // namespace filecheck::lsp
