// Puts each mismatch that a compiler's own verifier reports on its line of the test.
#pragma once

#include "core/model/diagnostic.h"
#include "core/model/document.h"
#include "core/script/script.h"

namespace filecheck {

struct PlacedMismatches {
  std::vector<Diagnostic> diagnostics;
  bool areAll = false; ///< There is some mismatch, and none is in another file.
};

/// `report` is what `command`, of the script of the test at `path`, printed.
PlacedMismatches placeMismatches(const Document &document, std::string_view path,
                                 const Script &script, const Step &command,
                                 std::string_view report);

} // namespace filecheck
