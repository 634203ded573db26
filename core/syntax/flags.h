// FileCheck's command line.
#pragma once

#include "core/syntax/dialect.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace filecheck {

/// One value of a flag, and where the command line spells it.
struct FlagValue {
  static constexpr uint32_t implied = UINT32_MAX;

  std::string text;
  uint32_t argument = implied; ///< The index of the word that holds it.
  uint32_t offset = 0;         ///< Where it starts in that word.

  /// Two command lines that differ only in spelling mean the same.
  bool operator==(const FlagValue &other) const { return text == other.text; }
};

/// The flags that decide a verdict.
struct Flags {
  std::vector<FlagValue> prefixes{{"CHECK"}};
  std::vector<FlagValue> commentPrefixes{{"COM"}, {"RUN"}};
  std::vector<FlagValue> definitions; ///< What follows each `-D`.
  std::vector<FlagValue> implicitNots;
  bool strictWhitespace = false;
  bool matchFullLines = false;
  bool ignoreCase = false;
  bool enableVarScope = false;
  bool allowEmpty = false;
  bool allowUnusedPrefixes = false;
  bool allowDagOverlap = false;
  const CheckDialect *dialect = &fileCheck22; ///< Of the program that is given them.

  /// Whether no flag names a prefix, which leaves `CHECK`.
  bool hasDefaultPrefix() const { return prefixes.front().argument == FlagValue::implied; }
  bool enables(std::string_view prefix) const;
  bool operator==(const Flags &) const = default;
};

struct FlagError {
  std::string message;
  int status = 2; ///< FileCheck's exit status.
  FlagValue culprit;
};

struct CommandLine {
  Flags flags;
  std::optional<FlagValue> checkFile;
  std::optional<FlagValue> inputFile; ///< Absent for standard input.
  bool printsOnly = false;            ///< `--help` or `--version`: nothing is checked.
  std::optional<FlagError> error;     ///< The first one. The other flags are still read.
};

/// What to do with the values of flags such as `--dump-input`, which only change what is printed.
enum class PrintingFlags { Check, Ignore };

/// Reads the words after the program's name. Those of `FILECHECK_OPTS` go first.
CommandLine parseCommandLine(std::span<const std::string> words,
                             PrintingFlags printing = PrintingFlags::Check,
                             const CheckDialect &dialect = fileCheck22);

/// Splits the value of `FILECHECK_OPTS` into words.
std::vector<std::string> splitOptions(std::string_view options);

bool isValidPrefix(std::string_view name);

} // namespace filecheck
