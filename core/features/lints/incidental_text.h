// The parts of an output that a check can match without checking anything.
#pragma once

#include "core/syntax/flags.h"
#include "core/text/position.h"

namespace filecheck::lints {

struct IncidentalText {
  enum class Kind : uint8_t {
    Path, ///< Of a source file, without its extension.
    Echo, ///< The pattern of a quoted check line.
  };

  Span span;
  Kind kind = Kind::Path;
};

/// In order, and without overlaps.
std::vector<IncidentalText> findIncidentalText(std::string_view output, const Flags &flags);

} // namespace filecheck::lints
