// Decides when one test runs again, and keeps the output of its latest run.
//
// Two runs matter: the one on show, and the last one attempted. Output is outdated when the first
// no longer covers the text, and a run is due when the second does not. So a run that fails or is
// cancelled is not repeated until something changes.
//
// What a command reads can only be guessed. So the cache and the watched files make the editor
// quick, and the run that is demanded on opening and on saving makes it right.
#pragma once

#include "server/lsp/client/progress.h"
#include "server/lsp/state/preview.h"

namespace filecheck::lsp {

class RunSchedule {
public:
  using DocumentPointer = std::shared_ptr<const Document>;

  /// `onChange` is called from the loop when there is a new run to show, or a run has ended.
  RunSchedule(Services &services, Task onChange)
      : services_(services), onChange_(std::move(onChange)), preview_(services, onChange_) {}
  ~RunSchedule() { cancel(); }

  const std::shared_ptr<const Run> &latest() const { return latest_; }
  bool isOutdated(const DocumentPointer &document);
  void addPreview(JoinedCalls &joined) { preview_.applyTo(joined); }
  bool isRunning() const { return active_.has_value(); }
  bool isBusy() const { return pausing_ || settling_ || isRunning(); }

  /// Shows a run from the cache, made for `test`, unless there is a better one. A run stays due.
  void adoptCached(std::shared_ptr<const Run> run, bool fresh, const Test &test,
                   const DocumentPointer &document);

  /// Starts a run if one is due: after a pause in typing, or at once if it was demanded.
  void pursue(const Test &test, const DocumentPointer &document);
  /// Starts nothing until the next `pursue`.
  void suspend();
  void cancel();
  bool ownsProgress(const std::string &token) const;

  /// Makes a run due at once, though what is on show may still be right. `reason` is for the log.
  void demand(const char *reason);
  /// Has the next run load the lit configs anew.
  void reloadNext() { reloads_ = true; }
  /// Makes a run due, and what is on show stale.
  void invalidate(const char *reason);
  /// If a file that the latest run depended on has changed, a run is due once it has stopped.
  void poll();

private:
  class Basis;
  struct Ending;
  struct Active {
    Active(Client &client, const std::string &subject) : progress(client, subject) {}

    Progress progress;
    std::stop_source stop;
    Lifeline lifeline;
  };

  bool isDue(const Test &test, const DocumentPointer &document);
  void settle();
  void start(const Test &test, const DocumentPointer &document, const char *reason);
  void show(std::shared_ptr<const Run> run, std::shared_ptr<Basis> basis);
  void finish(const Ending &ending, const Test &test, const std::shared_ptr<Basis> &basis);

  Services &services_;
  Task onChange_;
  Preview preview_;
  DocumentPointer pursued_;
  std::shared_ptr<const Run> latest_;
  std::shared_ptr<Basis> shown_;
  std::shared_ptr<Basis> attempted_;
  std::vector<Stamp> watched_;
  std::optional<Active> active_;
  Lifeline pause_;
  Lifeline settle_;
  bool pausing_ = false;
  bool settling_ = false;
  const char *demanded_ = "it was opened"; ///< Why the next run skips the pause, if it does.
  bool reloads_ = false;
  bool refused_ = false;
  unsigned repeats_ = 0; ///< Runs in a row whose files changed while they ran, and only then.
};

} // namespace filecheck::lsp
