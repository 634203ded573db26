// What running a test's commands produced.
#pragma once

#include "core/match/output.h"
#include "core/model/diagnostic.h"
#include "core/script/call.h"
#include "server/run/settings/settings.h"
#include "server/run/system/stamp.h"

#include <memory>

namespace filecheck {

struct Step;

/// Names a RUN command in a way that survives edits to the lines around it.
struct CommandId {
  std::string runFile; ///< The path of the file that holds it.
  uint32_t number = 0; ///< Among that file's commands.
  std::string text;    ///< As written.

  /// The nearest of a newer script's commands that has the same text.
  std::optional<uint32_t> findIn(std::span<const Step *const> commands) const;
  auto operator<=>(const CommandId &) const = default;
};

/// What the suite's own FileCheck said of a call.
struct RealAnswer {
  std::string program;
  std::optional<uint32_t> status; ///< Absent if it was not asked.
  uint32_t line = 0;              ///< Of the check file, from 1, if its message names one.
  std::string message;
};

/// A FileCheck call that really read the test, or a copy or a part of it, as its check file.
struct CapturedCall {
  CommandId command;
  std::vector<std::string> words; ///< Those of `FILECHECK_OPTS`, then the arguments.
  /// Which of the command's spelled calls it is, and that call's words at the time.
  std::optional<uint32_t> ordinal;
  std::vector<std::string> spelledWords;
  std::string part;          ///< The `split-file` part that it read, if any.
  bool leadingLines = false; ///< The part keeps its line numbers.
  bool negated = false;
  /// False when the shell saw its true exit status, so that the command's own status decides.
  bool decides = true;
  bool confirmed = true; ///< False if the suite's config, which may add flags, could not be loaded.
  bool stale = false;    ///< Kept from an earlier run, as this one did not get so far.
  std::shared_ptr<const Output> output;
  std::string dialect; ///< The name of that of the program that it was for, if that is known.
  RealAnswer real;
};

/// A diagnostic for a RUN line. An error makes the test fail.
struct RunProblem {
  CommandId command;
  Severity severity = Severity::Error;
  std::string code;
  std::string message;
  std::string culprit; ///< A word of the command to underline, if the line spells it.
  std::vector<Note> notes;
  std::string verifierReport; ///< All that a command which verifies its diagnostics printed.
};

/// Immutable once handed out, and safe to read from any thread.
struct Run {
  enum class State {
    Running,     ///< A progress report: more is to come.
    Finished,    ///< Every command that lit would reach has run.
    Unsupported, ///< Nothing ran, because of REQUIRES, UNSUPPORTED or the lit config.
    Unresolved,  ///< The script could not be read, expanded or started.
    Refused,     ///< Nothing ran: the file is untrusted, or its script is held or missing.
    Cancelled,
  };

  State state = State::Running;
  bool expectedToFail = false;
  /// The commands read the check lines too, so any edit outdates the run, not only one to code.
  bool readsChecks = false;
  std::vector<CapturedCall> calls;
  std::vector<RunProblem> problems;
  std::vector<std::string> notices; ///< For the user, each once: why lit was not used, and such.
  uint64_t identity = 0;            ///< `Test::identity`.
  uint64_t textHash = 0;            ///< Of the whole text, check lines included.
  std::vector<Stamp> dependencies;  ///< Tools, inputs, headers and configs.
  Settings::Table substitutions;    ///< Those of the lit config.

  /// Whether no dependency has changed. It may be polled.
  bool fresh() const { return unchanged(dependencies); }
  /// Whether it was made from exactly this text.
  bool madeFrom(const Text &text) const;
};

} // namespace filecheck
