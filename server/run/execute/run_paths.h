// The real paths behind a run's placeholders.
#pragma once

#include "server/run/plan/plan.h"
#include "server/run/system/scratch.h"
#include "server/run/test/test.h"

namespace filecheck {

/// Commands use the user's own files where those hold the right text and have harmless names.
/// Otherwise they get a private mirror: copies of the test, among links to everything around it.
class RunPaths {
public:
  /// The mirror and `%t` go in `keptFolder`, or else in the scratch folder, and with it.
  RunPaths(const Test &test, const RunFile &runFile, const Plan &plan, bool alwaysMirror,
           const std::string &keptFolder = {});

  Scratch &scratch() { return scratch_; }
  const std::string &startFolder() const { return startFolder_; }

  /// Puts paths in place of the placeholders. None of them needs quoting.
  std::string resolve(std::string command) const;
  /// Turns the mirror's paths back into the user's.
  std::string restore(std::string text) const;

  /// Stamps that change when a command writes where it starts, or makes a file beside the test.
  std::vector<Stamp> watchForWrites() const;

private:
  Scratch scratch_;
  std::string script_;     ///< The run file, as commands see it.
  std::string workFolder_; ///< It holds `Output`, and so `%t`.
  std::string startFolder_;
  std::vector<std::pair<std::string, std::string>> renames_; ///< From the mirror, longest first.
};

/// `command` with the run file's own path in place of the placeholders, unquoted.
std::string withSourcePaths(std::string command, const std::string &runFilePath);

} // namespace filecheck
