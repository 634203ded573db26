// What the editor and the command line report about a document.
#pragma once

#include "core/text/position.h"

#include <string>
#include <vector>

namespace filecheck {

enum class Severity { Error, Warning, Information, Hint };

/// A place that helps to understand a diagnostic.
struct Note {
  Location location;
  std::string message;

  bool operator==(const Note &) const = default;
};

/// A place in the output that a call read.
struct OutputLocation {
  size_t call = 0; ///< An index into `Document::calls()`.
  Range range;     ///< In `Output::original()`.

  auto operator<=>(const OutputLocation &) const = default;
};

struct OutputNote {
  OutputLocation location;
  std::string message;

  bool operator==(const OutputNote &) const = default;
};

struct Fix {
  std::string title;
  std::vector<TextEdit> edits;
  bool certain = false; ///< It is no guess at what was meant, so `lint --fix` may make it.

  bool operator==(const Fix &) const = default;
};

struct Diagnostic {
  Range range;
  Severity severity = Severity::Error;
  std::string code;    ///< Stable, and listed in docs/diagnostics.md.
  std::string message; ///< Plain text. It may quote bytes that are not UTF-8.
  std::vector<Note> notes;
  std::vector<OutputNote> outputNotes;
  /// Those that cost nothing to find. `quickFixes` adds the ones that must be tried first.
  std::vector<Fix> fixes;
  bool unnecessary = false; ///< The range is dead text, to be faded.

  bool operator==(const Diagnostic &) const = default;
};

} // namespace filecheck
