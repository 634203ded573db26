// Finds the commands for a test: its own, a setting's, or those of the tests that check against it.
#pragma once

#include "server/run/test/test.h"

#include <map>
#include <set>

namespace filecheck {

/// Editors' backups hold the same RUN lines.
bool isBackup(std::string_view name);

/// Whether some RUN line stands in a comment or alone. lit would also take `case DRY_RUN:` for one,
/// but only in a file that it is told is a test.
bool hasRunLines(const Script &script, const Text &text);

/// The test's own script, or the one that its settings or its header imply.
std::optional<RunFile> ownRunFile(const Test &test);

/// The first format of the settings, or of those shipped, that is for the file.
const HeaderFormat *headerFormatFor(const Test &test);

/// The calls of one of the test's run files. `substitutions` come before the built-in ones.
SpelledCalls spelledCallsOf(const Test &test, const RunFile &runFile,
                            const Settings::Table &substitutions);

/// The command that the `commands` setting gives the file, if any.
const std::string *commandFor(const Test &test);

/// Reads each folder once for all the files that it is asked about, and sees no later change.
class RunFileFinder {
public:
  /// The tests in its folder, or beside its `Inputs` folder, that give the file to FileCheck.
  /// Adds their stamps to `sources`.
  std::vector<RunFile> find(const Test &test, std::vector<Stamp> &sources);

private:
  struct Candidate {
    Stamp stamp;
    std::optional<RunFile> runFile;
  };
  struct Folder {
    std::set<std::string> names;
    /// By the hash of a word, the files that have it in their scripts.
    std::map<uint64_t, std::set<std::string>> mentions;
    std::map<std::pair<std::string, uint64_t>, Candidate> candidates; ///< By path and settings.
  };

  Folder &indexOf(const std::string &path);
  static const Candidate &read(Folder &folder, const std::string &path, const Test &test);

  std::map<std::string, Folder> folders_;
};

} // namespace filecheck
