// Tries edits on the outputs that a document already has.
#pragma once

#include "core/edit/revision.h"
#include "core/model/analysis.h"

namespace filecheck {

class Trial {
public:
  /// `before` must outlive the trial. The edits are ordered, and do not overlap.
  Trial(const Analysis &before, std::span<const TextEdit> edits, std::stop_token stop);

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

  std::vector<Objection> objections() const;

  const Analysis &before;
  Analysis after;
  Revision revision;
};

/// Whether a directive is judged, and holds, once the failures before it are recovered from.
bool passes(const Trace &recovered, uint32_t directive);

/// Whether a check line has text that matters to lit or to the compiler, and so is not for us to
/// write or to remove: `RUN:`, the end of a comment, a backslash that joins lines.
bool reachesBeyondChecks(std::string_view checkText);

} // namespace filecheck
