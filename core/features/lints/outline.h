// The few places in a check file at which the lints of several lines need to look. It depends only
// on the directives' kinds and variables, so it lasts as long as the call's `Bindings`.
#pragma once

#include "core/model/bindings.h"

namespace filecheck::lints {

/// Numbers are indices of directives, and each list is in their order, or nearly.
struct Outline {
  /// The first use in its block of a definition from an earlier block.
  struct Crossing {
    Site definition;
    Site use;
  };
  /// Two definitions of a variable in one block, of which at least one is never used.
  struct Recapture {
    Site first;
    Site second;
    bool secondIsUsed = false;
  };

  std::vector<uint32_t> labels;
  std::vector<uint32_t> afterDags; ///< Each NEXT, SAME or EMPTY that follows two DAGs or more.
  std::vector<uint32_t> outerNots; ///< Those that end a block, or start a file without labels.
  std::vector<Crossing> crossings;
  std::vector<Recapture> recaptures;

  /// How many labels there are up to and including a directive.
  uint32_t blockOf(uint32_t directive) const;
};

Outline outlineOf(const CheckFile &checks, const Bindings &bindings);

} // namespace filecheck::lints
