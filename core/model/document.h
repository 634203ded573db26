// A check file as each of its calls reads it. Needs no compiler output.
#pragma once

#include "core/script/call.h"
#include "core/text/text.h"

#include <memory>
#include <vector>

namespace filecheck {

class CheckFile;
struct Bindings;

/// An immutable snapshot, safe to read from any thread.
class Document {
public:
  /// With `previous`, an earlier version of the same document, only changed lines are parsed.
  Document(std::shared_ptr<const Text> text, std::vector<Call> calls,
           const Document *previous = nullptr);

  const Text &text() const { return *text_; }
  const std::shared_ptr<const Text> &sharedText() const { return text_; }
  const std::vector<Call> &calls() const { return calls_; }
  /// The lines that differ from another version. Free for the one that this was made from.
  LineChange changeSince(const Document &older) const;

  /// The directives that a call reads. Calls with equal flags share one object.
  const CheckFile &checks(size_t call) const { return *checks_[call]; }
  const std::shared_ptr<const CheckFile> &sharedChecks(size_t call) const { return checks_[call]; }
  /// The first call that shares this call's `CheckFile`. Work on the text alone can skip the
  /// others.
  size_t firstCallLike(size_t call) const;

  /// Which definition each use reads in a call. It is worked out when first asked for.
  const Bindings &bindings(size_t call) const;

  /// Where a part of one of a call's patterns is written: in a directive, or in a flag.
  std::optional<Location> locate(size_t call, uint32_t pattern, Span span) const;

private:
  class LazyBindings;

  std::shared_ptr<const Text> text_;
  std::vector<Call> calls_;
  std::weak_ptr<const Text> previousText_;
  LineChange change_;
  std::vector<std::shared_ptr<const CheckFile>> checks_;
  std::vector<std::shared_ptr<LazyBindings>> bindings_;
};

} // namespace filecheck
