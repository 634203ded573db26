// Splits a command into words, as bash or lit's internal shell would.
#pragma once

#include "core/script/spelled.h"

namespace filecheck {

enum class Dialect {
  Bash,
  Internal,   ///< lit's own shell before version 22.
  Internal22, ///< It reads `"\$"` as `$`, and `not` rejects a crash.
};

struct Word {
  Spelled value;        ///< Without quotes and escapes.
  Span source;          ///< In the command.
  bool quoted = false;  ///< Some of it was.
  bool glob = false;    ///< It has an unquoted `*` or `?`.
  bool dynamic = false; ///< Bash would expand a variable or a command in it.

  const std::string &text() const { return value.text(); }
};

struct Redirection {
  std::string operation; ///< With its descriptor, as in `2>&`.
  Word target;
};

/// One program with its arguments.
struct Stage {
  std::vector<Word> words;
  std::vector<Redirection> redirections;
  std::string next; ///< The operator after it: `|`, `&&`, `||`, `;`, `&`, `(`, `)`, or none.
};

/// Never fails: a malformed command gives stages without words, or redirections without targets.
std::vector<Stage> parseShell(const Spelled &command, Dialect dialect);

/// What a stage runs once `not`, `env`, assignments and bash's keywords are set aside.
struct Invocation {
  size_t start = 0;   ///< The first word that is not a keyword of bash.
  size_t program = 0; ///< An index into the words, or their number if there is no program.
  bool negated = false;
};

Invocation invocationOf(const Stage &stage);

/// Whether a shell itself, and no program, is behind this name.
bool isShellBuiltin(std::string_view name);

/// `text` as one word for bash.
std::string shellQuoted(std::string_view text);

/// Whether `c` means nothing to a shell, wherever it stands in a word.
bool isShellSafe(char c);

} // namespace filecheck
