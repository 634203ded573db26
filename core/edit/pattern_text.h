// Builds a pattern in which text stays text, for FileCheck, for lit and for the compiler.
#pragma once

#include "core/model/document.h"

namespace filecheck {

class PatternText {
public:
  /// The document says which words would start a directive.
  explicit PatternText(const Document &document) : document_(document) {}

  /// Escapes `[[` and `{{`, what would end or extend a comment, `RUN:` and its kin, the heads of
  /// directives, and bytes that an editor cannot hold.
  PatternText &text(std::string_view text);
  /// Adds `[[...]]` or `{{...}}` as it is.
  PatternText &block(std::string_view block);

  /// How many regex groups it has so far, at most, in any version of FileCheck.
  uint32_t groups() const;
  std::string finish();

private:
  void flush(char next);

  const Document &document_;
  std::string pattern_;
  std::string pending_; ///< Text that is not escaped yet, as that depends on what follows.
  uint32_t groups_ = 0;
};

/// A pattern that matches just `text`.
std::string escapePattern(const Document &document, std::string_view text);

} // namespace filecheck
