// Follows a test's edits and saves, so that only a script that the user stands behind may run.
#pragma once

#include "server/lsp/snapshot/snapshot.h"

namespace filecheck::lsp {

/// A file that shapes the test's run and lies outside the trusted folders.
std::optional<std::string> untrustedPart(const Test &test);

/// Reads the trust record and the holds.
Blocker blockerOf(const Test &test);

class ScriptGuard {
public:
  /// A buffer may be opened with edits that were never saved, as when an editor restores them.
  void opened(const Test &test, const std::shared_ptr<const Text> &saved);
  void holdAll(const Test &test);
  void edited(const Test &before, const Test &after);
  void reconfigured(const Test &before, const Test &after);

  void willSave(const Test &test, bool manual);
  /// Returns whether the user saved by hand.
  bool didSave(const Test &test);
  void approve(const Test &test);
  /// As `blockerOf`. Another editor's save lifts the hold, but is no consent to this one's edits.
  Blocker blocker(const Test &test) const;

private:
  void hold(const Test &approved);

  /// The version before the script was edited.
  std::optional<Test> approved_;
  std::optional<uint64_t> savingByHand_; ///< The identity of the script that the user saw.
};

} // namespace filecheck::lsp
