// Names for new captures, which change the meaning of no other line.
#pragma once

#include "core/model/document.h"

#include <set>

namespace filecheck {

class CaptureNames {
public:
  /// For captures on a line that goes in before `line`. It avoids every name of that label block.
  CaptureNames(const Document &document, uint32_t line);

  /// For a block of its own, before `line`. As is the custom, it may reuse other blocks' names,
  /// but not one that a later line still reads.
  static CaptureNames forNewBlock(const Document &document, uint32_t line);

  /// `x.addr` gives `X_ADDR`, and then `X_ADDR_2`.
  std::string fresh(std::string_view stem);

private:
  CaptureNames() = default;

  std::set<std::string, std::less<>> taken_;
};

} // namespace filecheck
