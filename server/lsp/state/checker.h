// Matches one test's snapshots on a worker, one at a time. The newest snapshot wins.
#pragma once

#include "server/lsp/rpc/lifeline.h"
#include "server/lsp/snapshot/snapshot.h"
#include "server/lsp/state/services.h"

namespace filecheck::lsp {

class Checker {
public:
  /// Gets the `publishDiagnostics` message for the newest snapshot, ready to be written.
  using OnChecked = std::function<void(const Checked &, const std::string &message)>;
  /// Is called on a worker.
  using Reader = std::function<void(const Snapshot &, const Checked &)>;

  Checker(Services &services, OnChecked onChecked)
      : services_(services), onChecked_(std::move(onChecked)) {}
  ~Checker();

  /// Gives up on the current snapshot, as a newer one is coming.
  void supersede();
  void check(std::shared_ptr<const Snapshot> snapshot);
  bool isDone() const { return checked_ != nullptr; }

  /// Lets `reader` answer a request from the current snapshot's result, once there is one.
  void read(const Reply &reply, Reader reader);

private:
  struct Outcome;
  struct Waiting {
    Reply reply;
    Reader reader;
  };

  void answerOvertaken();
  void start();
  void finish(const Outcome &outcome);

  Services &services_;
  OnChecked onChecked_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<const Checked> checked_;  ///< For `snapshot_`.
  std::shared_ptr<const Checked> previous_; ///< The last result, perhaps incomplete, for reuse.
  std::vector<Waiting> waiting_;
  std::optional<std::stop_source> active_;
  bool superseded_ = false; ///< A newer snapshot than `snapshot_` is coming.
  Lifeline lifeline_;
};

} // namespace filecheck::lsp
