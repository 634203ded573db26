// Reads what `clang -verify` and MLIR's `--verify-diagnostics` print when they fail.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace filecheck::verify {

/// A line of a file, counted from 1. It is 0 where the tool names none.
struct ReportedLine {
  std::string file;
  uint32_t line = 0;
};

struct Mismatch {
  enum class Kind : uint8_t {
    Unexpected,
    Missing,
    OtherSeverity, ///< MLIR found a comment's text, but with `severity`.
  };

  Kind kind = Kind::Unexpected;
  std::string severity; ///< `error`, `warning`, `remark` or `note`.
  std::string text;
  ReportedLine place; ///< Of an unexpected diagnostic, or else of the comment.
  bool isMlirs = false;
};

std::vector<Mismatch> readReport(std::string_view report);

} // namespace filecheck::verify
