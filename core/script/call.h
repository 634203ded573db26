// One invocation of FileCheck that reads a document as its check file.
#pragma once

#include "core/syntax/check_lines.h"
#include "core/syntax/flags.h"
#include "core/text/position.h"

#include <optional>
#include <string>
#include <vector>

namespace filecheck {

/// One word of a FileCheck command line, after substitution and unquoting.
struct Argument {
  /// Bytes of the word that a RUN or DEFINE line spells just so, on one line.
  struct Origin {
    uint32_t offset = 0; ///< Where they start in the word.
    Location location;

    bool operator==(const Origin &) const = default;
  };

  std::string text;
  std::vector<Origin> origins; ///< Empty for a word from a config or the environment.

  bool operator==(const Argument &) const = default;
};

struct Call {
  Location location; ///< The word `FileCheck` on its RUN line, or what stands for it.
  std::string name;  ///< For messages: "RUN line 3", "RUN line 3 of a.cpp", "revision x86".
  std::vector<Argument> arguments; ///< What `commandLine` was parsed from.
  CommandLine commandLine;
  CheckLines checkLines;
  /// False while a config, a wrapper or an unknown substitution may still add flags. A fault that
  /// `--allow-unused-prefixes` would excuse is then not reported.
  bool flagsConfirmed = false;
  /// False when an unresolved word may enable more prefixes or define more variables.
  bool flagsComplete = true;
  bool negated = false; ///< Under `not`, where a failure is what the test wants.

  const Flags &flags() const { return commandLine.flags; }

  /// Where the bytes `part` of a flag's value are spelled, if they are spelled in one piece.
  std::optional<Location> locate(const FlagValue &value, Span part) const;
  std::optional<Location> locate(const FlagValue &value) const {
    return locate(value, {0, static_cast<uint32_t>(value.text.size())});
  }
};

} // namespace filecheck
