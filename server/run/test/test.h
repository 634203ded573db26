// One version of a test: its text, its script, and the FileCheck calls that they spell.
#pragma once

#include "core/script/script.h"
#include "server/run/settings/settings.h"

#include <memory>

namespace filecheck {

class RunFileFinder;
struct SpelledCalls;
struct TestSetup;

/// A script whose commands produce the output for a test's checks.
struct RunFile {
  std::string path;
  std::shared_ptr<const Script> script;
  /// Every FileCheck call of the script, whichever file it checks.
  std::shared_ptr<const SpelledCalls> calls;
  std::shared_ptr<const Text> text; ///< As read from disk. Null for the test's own script.
  uint64_t identity = 0;            ///< As for `Test`.
  /// Where `identity` covers executed text that notes from release 0.1.0 leave out, what they hold.
  std::optional<uint64_t> identityOfLines;
};

/// An immutable snapshot that is cheap to copy. Making one starts no process.
struct Test {
  std::string path; ///< Absolute. Empty for a buffer without a file, which never runs.
  std::shared_ptr<const Text> text;
  std::shared_ptr<const Settings> settings;
  std::shared_ptr<const Script> script; ///< The file's own. Never null.
  /// Its own script or, when it has no RUN line, those of the tests that use it as a check file.
  std::vector<RunFile> runFiles;
  std::shared_ptr<const TestSetup> setup; ///< Null unless it has RUN lines of its own.
  /// Differs when other commands would run, but not when lines only move. Consent is given to it.
  uint64_t identity = 0;
  /// The settings, the trust record and other files' scripts. Open the test again when they change.
  std::shared_ptr<const std::vector<Stamp>> sources;

  /// Whether anything says how to produce its output.
  bool runnable() const;
  /// Whether the commands are the file's own, from its RUN lines or from the `commands` setting.
  bool runsItself() const { return runFiles.size() == 1 && !runFiles.front().text; }
};

/// Whether the file is documentation, which quotes RUN lines without meaning them.
bool isManual(std::string_view path);

/// Loads the file's settings on top of `client`, and looks for run files if it has no RUN line.
Test openTest(std::string path, std::shared_ptr<const Text> text, const Settings &client);

/// The two halves of `openTest`. The second reads whole folders, unless `finder` already has.
Test openAlone(std::string path, std::shared_ptr<const Text> text, const Settings &client);
Test withRunFiles(Test test, RunFileFinder &finder);

/// The next version. Unless the script changes or moves, it reads only the lines that differ.
Test editTest(const Test &previous, std::shared_ptr<const Text> text);

} // namespace filecheck
