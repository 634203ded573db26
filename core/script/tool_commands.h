// The compilers that a script starts, and what their flags ask for.
#pragma once

#include "core/script/script.h"
#include "core/script/shell.h"
#include "core/text/substrings.h"

namespace filecheck {

/// One program of a RUN command, before or after the suite's substitutions.
struct ToolCommand {
  enum class Kind : uint8_t {
    Other,
    Driver,    ///< `clang`, in its GCC modes.
    Frontend,  ///< `clang -cc1`
    Llc,       ///< It takes its target from the flags, else from its input, else the default.
    Assembler, ///< `llvm-mc`, `llvm-mca` and `clang -cc1as`
  };

  uint32_t number = 0; ///< Of the RUN command.
  Kind kind = Kind::Other;
  std::string name; ///< Without a folder, a `%` or a version.
  bool negated = false;
  std::vector<Word> words; ///< From the program on, so never empty.
  std::vector<Redirection> redirections;

  /// The last of these flags. They are named without dashes, and may have a value after `=`.
  const Word *flag(Words names) const;
  /// The value of that flag, or nothing.
  std::string_view valueOf(Words names) const;
  /// Whether `path` is an argument or the standard input.
  bool reads(std::string_view path) const;
  /// The triple that the flags name, or nothing.
  std::string_view triple() const;
  /// Whether it is a driver that writes IR, with whichever names its build keeps by default.
  bool leavesValueNamesToBuild() const;
};

/// `stats` for `-stats` and `--stats=1`. Empty for what is no flag.
std::string_view flagName(std::string_view word);

std::vector<ToolCommand> toolCommandsOf(const Spelled &command, Dialect dialect,
                                        uint32_t number = 0);

/// Those that run on a build without any feature. Only the script's own definitions are expanded.
std::vector<ToolCommand> toolCommandsOf(const Script &script);

/// What LLVM calls the back end of a triple or an architecture: `X86` for `i686-linux`. Or nothing.
std::string_view backEndOf(std::string_view triple);

/// The triple of `target triple = "..."` in IR or MIR, or nothing.
std::string_view tripleInInput(const Text &text);

} // namespace filecheck
