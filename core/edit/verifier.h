// The one verifier of edits. Whatever we offer is first tried on a copy, against every call.
//
// The copy is matched against the outputs that the document already has. Those hold the old line
// numbers, so in the copy `@LINE` keeps its old value, and `Trial::edits` moves the offsets last:
//
//   // CHECK: t.c:[[@LINE+2]]: first          // CHECK: t.c:[[@LINE+3]]: first
//   // CHECK-NEXT: last                  ->   // CHECK-NEXT: between
//   #warning first                            // CHECK-NEXT: last
//                                             #warning first
#pragma once

#include "core/edit/revision.h"
#include "core/model/analysis.h"

namespace filecheck {

class Trial {
public:
  /// `before` must outlive the trial. The edits are ordered, and do not overlap. If they change
  /// flags too, `calls` has the new ones.
  Trial(const Analysis &before, std::span<const TextEdit> edits, std::stop_token stop = {},
        std::optional<std::vector<Call>> calls = {});

  /// A line of the edited text that speaks against the edits.
  struct Objection {
    enum class Kind : uint8_t {
      Broken,     ///< It passed or was not there, and now it fails.
      StillFails, ///< It was edited, and fails in a call that was failing there before.
      NotJudged,  ///< It was edited, and a call that reads it does not get to judge it.
    };
    Kind kind = Kind::Broken;
    size_t call = 0;
    uint32_t line = 0;
  };

  /// For edits that the outputs have to bear out. A call without one objects to any that it reads.
  std::vector<Objection> objections() const;
  /// For edits that may change only names: what some call would read differently, if anything.
  std::optional<std::string> changeOfMeaning() const;
  /// The edits to give to the user: those that were tried, and the `@LINE` offsets that follow.
  std::vector<TextEdit> edits() const;

  const Analysis &before;
  Revision revision;
  Analysis after;

private:
  std::vector<TextEdit> tried_;
};

/// Whether a directive is judged, and holds, once the failures before it are recovered from.
bool passes(const Trace &recovered, uint32_t directive);

/// Whether a call's output can vouch for new lines: it is current, and is meant to match.
bool canVouch(const Analysis &analysis, size_t call);

} // namespace filecheck
