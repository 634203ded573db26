// A check file as each of its calls reads it. Needs no compiler output.
#pragma once

#include "core/script/call.h"
#include "core/text/text.h"

#include <memory>
#include <vector>

namespace filecheck {

class CheckFile;
class DirectiveIndex;

/// An immutable snapshot, safe to read from any thread.
class Document {
public:
  /// With `previous`, an earlier version of the same document, only changed lines are parsed.
  /// The versions of one document share a pool of patterns: make them on one thread at a time.
  Document(std::shared_ptr<const Text> text, std::vector<Call> calls,
           const Document *previous = nullptr);

  /// This document after `edits`, for trying a change out. It may be made on any thread. The edits
  /// must leave the RUN lines as they are.
  Document edited(std::span<const TextEdit> edits) const;

  const Text &text() const { return *text_; }
  const std::shared_ptr<const Text> &sharedText() const { return text_; }
  const std::vector<Call> &calls() const { return calls_; }

  /// The directives that a call reads. Calls with equal flags share one object.
  const CheckFile &checks(size_t call) const { return *checks_[call]; }
  const std::shared_ptr<const CheckFile> &sharedChecks(size_t call) const { return checks_[call]; }

private:
  std::shared_ptr<const Text> text_;
  std::vector<Call> calls_;
  std::vector<std::shared_ptr<const CheckFile>> checks_;
};

} // namespace filecheck
