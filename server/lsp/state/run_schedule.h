// Decides when one test runs again, and keeps the output of its latest run.
//
// Two runs matter: the one on show, and the last one attempted. Output is outdated when the first
// no longer covers the text, and a run is due when the second does not. So a run that fails or is
// cancelled is not repeated until something changes.
#pragma once

#include "server/lsp/client/progress.h"
#include "server/lsp/rpc/lifeline.h"
#include "server/lsp/state/services.h"

namespace filecheck::lsp {

class RunSchedule {
public:
  using DocumentPointer = std::shared_ptr<const Document>;

  /// `onChange` is called from the loop when there is a new run to show, or a run has ended.
  RunSchedule(Services &services, Task onChange)
      : services_(services), onChange_(std::move(onChange)) {}
  ~RunSchedule() { cancel(); }

  const std::shared_ptr<const Run> &latest() const { return latest_; }
  bool isOutdated(const DocumentPointer &document);
  bool isRunning() const { return active_.has_value(); }
  bool isBusy() const { return pausing_ || isRunning(); }

  /// Shows what the cache has, if nothing is on show. Returns whether it had anything.
  bool adoptCached(const Test &test, const DocumentPointer &document);

  /// Starts a run if one is due: after a pause in typing, or at once if it was demanded.
  void pursue(const Test &test, const DocumentPointer &document);
  /// Starts nothing until the next `pursue`.
  void suspend();
  void cancel();
  bool ownsProgress(const std::string &token) const;

  /// Skips the pause before the next run, if one is due.
  void hurry() { hurried_ = true; }
  /// Makes a run due, though what is on show may still be right.
  void demand();
  /// Makes a run due, because tools, inputs or settings have changed.
  void invalidate();
  /// Looks at the files that the latest run depended on.
  bool dependenciesChanged() const;

private:
  class Basis;
  struct Active {
    Active(Client &client, const std::string &subject) : progress(client, subject) {}

    Progress progress;
    std::stop_source stop;
    Lifeline lifeline;
  };

  bool isDue(const Test &test, const DocumentPointer &document);
  void start(const Test &test, const DocumentPointer &document);
  void show(std::shared_ptr<const Run> run, std::shared_ptr<Basis> basis);
  void finish(const std::shared_ptr<const Run> &run, const std::shared_ptr<Basis> &basis,
              std::vector<Stamp> stamps);

  Services &services_;
  Task onChange_;
  std::shared_ptr<const Run> latest_;
  std::shared_ptr<Basis> shown_;
  std::shared_ptr<Basis> attempted_;
  std::vector<Stamp> watched_;
  std::optional<Active> active_;
  Lifeline pause_;
  bool pausing_ = false;
  bool hurried_ = true;
  bool refused_ = false;
  bool retried_ = false; ///< The last run was a repeat of one whose files changed under it.
};

} // namespace filecheck::lsp
