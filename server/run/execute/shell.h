// The two shells that run a plan's commands, with the stand-in in FileCheck's place.
#pragma once

#include "server/run/execute/run_paths.h"
#include "server/run/execute/stand_ins.h"
#include "server/run/system/bash.h"

namespace filecheck {

/// `cd` and variables carry over from one command to the next. Every process that its commands
/// start ends with it.
class Shell {
public:
  virtual ~Shell() = default;

  /// FileCheck calls leave their records in the folder `records`. After any end but `Done`, no more
  /// commands can run.
  virtual CommandResult run(const std::string &command, const std::string &records, double seconds,
                            const std::stop_token &stop) = 0;

  /// Says that no command follows, so that another run may have what is left of the shell.
  virtual void finish() {}
};

std::unique_ptr<Shell> makeBashShell(const Plan &plan, RunPaths &paths, StandIns &standIns);

/// The internal shell of the lit that planned the test at `path`.
std::unique_ptr<Shell> makeLitShell(const Plan &plan, const std::string &path, RunPaths &paths,
                                    StandIns &standIns);

} // namespace filecheck
