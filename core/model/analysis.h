// A document matched against the output of its calls.
#pragma once

#include "core/match/output.h"
#include "core/model/document.h"

#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

namespace filecheck {

class Memo;
class Trace;

struct CallOutput {
  std::shared_ptr<const Output> output; ///< Null until the call has run.
  bool stale = false;                   ///< The code or the tools have changed since.
  bool provisional = false;             ///< Stale but for one function, which was compiled alone.

  /// The word that warns of it, if any.
  std::string_view caveat() const { return provisional ? "provisional" : stale ? "stale" : ""; }
};

struct CallResult {
  CallOutput input;
  /// FileCheck's exit status, before any `not`: 0, 1 or 2. Absent while it depends on an output
  /// that is missing, or on a pattern too expensive to match.
  std::optional<int> status;
  /// What FileCheck would do. Null without an output, or when the flags are wrong.
  std::shared_ptr<const Trace> trace;
  /// The same, but going on after each failure. It is `trace` itself when nothing fails.
  std::shared_ptr<const Trace> recovered;
};

/// An immutable snapshot, safe to read from any thread.
struct Analysis {
  std::shared_ptr<const Document> document;
  std::vector<CallResult> results; ///< One for each of the document's calls.
  std::shared_ptr<Memo> lints;     ///< What the lints can reuse of the versions before.
};

struct AnalysisOptions {
  /// An earlier analysis of the same document. Searches that cannot have changed are reused.
  const Analysis *previous = nullptr;
  /// Once a stop is requested the result is incomplete, and good only as the next `previous`.
  std::stop_token stop;
  /// Runs `job(0)` to `job(count - 1)`, in parallel if it likes. By default they run in turn.
  std::function<void(size_t count, const std::function<void(size_t)> &job)> forEach;
};

/// `outputs` has an entry for each call, or is empty when nothing has run.
Analysis analyse(std::shared_ptr<const Document> document, std::span<const CallOutput> outputs,
                 const AnalysisOptions &options = {});

} // namespace filecheck
