// The FileCheck calls that a script spells, found without running anything.
#pragma once

#include "core/script/executed_text.h"
#include "core/script/paths.h"
#include "core/script/script.h"
#include "core/script/shell.h"
#include "core/script/substitutions.h"

namespace filecheck {

struct SpelledCall {
  uint32_t command = 0; ///< Its command's number.
  uint32_t ordinal = 0; ///< Among the calls of that command.
  Call call;
  /// The absolute path of the file that it checks, or of which it checks a copy or a part. Absent
  /// if that is unknown.
  std::optional<std::string> checkFile;
  std::string part; ///< The `split-file` part.
  bool leadingLines = false;
  bool rewritten = false; ///< It checks a copy that another tool has changed or may change.

  std::vector<std::string> words() const;
};

struct SpelledCalls {
  std::vector<SpelledCall> calls;
  /// A command ends in a script or an unknown substitution, which may be a call as well.
  bool mayHideCalls = false;
  /// A program is given FileCheck to run, as llvm-reduce is. Even a run may not show those calls.
  bool handsOnFileCheck = false;
  ExecutedText executed;
  /// A command starts as `bash %s` does. Notes of held scripts depend on just this rule.
  bool executesTest = false;
};

/// What is known of the project's FileCheck without running anything.
struct CallOptions {
  const CheckDialect *dialect = nullptr; ///< If null, each call's program decides by its name.
  bool hasPlainWrappers = false;         ///< No wrapper adds a prefix or a variable.
};

/// `path` is the script's file. With `foreign`, locations name it. Both branches of a `%if` count.
SpelledCalls findSpelledCalls(const Script &script, const std::vector<Substitution> &table,
                              const std::string &path, bool foreign = false,
                              const CallOptions &options = {});

/// Where a command starts, and what messages call it. `file` is empty for the document at hand.
Location commandLocation(const Step &step, const std::string &file);
std::string commandName(const Script &script, const Step &step, const std::string &file);

/// The index of the word that names FileCheck, or by its name a wrapper of it, as the program.
std::optional<size_t> findFileCheck(const Stage &stage);

/// A shell, Python or Perl.
bool isInterpreter(std::string_view path);

/// `FileCheck`, with or without a version, or Python's `filecheck`, in any folder.
bool isFileCheck(std::string_view path);

} // namespace filecheck
