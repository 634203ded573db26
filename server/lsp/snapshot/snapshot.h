// What workers know of an open test. It is immutable, so they need no locks.
#pragma once

#include "server/lsp/snapshot/kept_review.h"
#include "server/lsp/snapshot/output_files.h"
#include "server/run/result/verdict.h"

namespace filecheck::lsp {

/// Why a test's RUN lines may not run. Each name is also the code of a diagnostic.
enum class Blocker { None, Untrusted, ScriptEdited };

constexpr std::string_view nameOf(Blocker blocker) {
  return blocker == Blocker::Untrusted ? "untrusted" : "script-edited";
}

/// One version of the text, with the outputs that there are for it.
struct Snapshot {
  std::string uri;
  std::string languageId;
  int64_t version = 0;
  Test test;
  JoinedCalls joined;
  std::shared_ptr<const Document> document;
  Blocker blocker = Blocker::None;
  bool running = false; ///< A run is under way, or about to start.
  std::shared_ptr<OutputFiles> outputFiles;
  std::shared_ptr<const KeptReview> review; ///< The latest, perhaps of an older text, or null.

  const Text &text() const { return *test.text; }
  /// Null if there is no such call, or it has no output.
  const Output *output(size_t call) const {
    return call < joined.outputs.size() ? joined.outputs[call].output.get() : nullptr;
  }
};

/// A snapshot's checks, matched against its outputs.
struct Checked {
  Analysis analysis;
  Report report;
  size_t reviewed = 0; ///< So many of the last diagnostics are kept from a review.
};

} // namespace filecheck::lsp
