// The lines of a test that lit reads: RUN, DEFINE and their kin.
#pragma once

#include "core/script/spelled.h"
#include "core/script/split_file.h"
#include "core/text/text.h"

#include <string>
#include <vector>

namespace filecheck {

enum class Keyword { Run, Define, Redefine, Requires, Unsupported, Xfail, AllowRetries, End };

/// One physical line that holds a keyword.
struct ScriptLine {
  Keyword keyword = Keyword::Run;
  Position start;   ///< Of the keyword.
  std::string text; ///< From the keyword to the end of the line.

  Range range() const {
    return {start, {start.line, start.column + static_cast<uint32_t>(text.size())}};
  }
};

/// A RUN, DEFINE or REDEFINE, with its continuations joined.
struct Step {
  Keyword keyword = Keyword::Run;
  Range range;           ///< From the keyword to the end of the last line.
  std::string name;      ///< The `%{name}` that is defined, or the revision that a command is for.
  Spelled text;          ///< The command or the value.
  std::string condition; ///< Of rustc's features, for a command that a header implies.
};

/// A fault for which lit calls a test unresolved.
struct ScriptError {
  Range range;
  std::string message;
};

struct Script {
  std::vector<ScriptLine> lines;
  std::vector<Step> steps;
  std::vector<std::string> required, unsupported, expectedFailures; ///< Boolean expressions.
  uint32_t retries = 0;
  std::vector<FilePart> parts; ///< Only if a RUN line names `split-file`.
  std::vector<ScriptError> errors;
  std::vector<std::string> otherPrefixes; ///< Those that a header gives to something else.
  bool canRun = true; ///< False if a header names calls, but nothing says what they read.
  bool forEarlyLit = false;

  /// The RUN steps. An index into this list is a *command number*.
  std::vector<const Step *> commands() const;
  /// What the script says, without positions: equal for two texts that run the same commands.
  std::string identity() const;
  /// Whether a command or a definition holds `text`.
  bool mentions(std::string_view text) const;
};

/// An early lit knows no `DEFINE:` and no expressions of features, so it finds no fault in them.
Script parseScript(const Text &text, bool forEarlyLit = false);

/// Brings `script`, parsed from `before`, up to date by reading the lines that differ. Absent if it
/// still holds, positions included.
std::optional<Script> editScript(const Script &script, const Text &before, const Text &after);

/// As a test spells it: `RUN:`.
std::string_view spellingOf(Keyword keyword);

/// The keyword that `text` ends with, or nothing. lit finds one even at the end of a longer word.
std::string_view keywordEnding(std::string_view text);

} // namespace filecheck
