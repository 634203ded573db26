// How a test is to be run: what lit, or the built-in table, makes of its script.
#pragma once

#include "core/script/shell.h"
#include "server/run/settings/settings.h"
#include "server/run/system/process.h"
#include "server/run/system/stamp.h"

#include <memory>

namespace filecheck {

class Lit;

/// What the tests of one folder share.
struct Configuration {
  std::string suite; ///< Its name. Empty for the built-in table, as are the next three.
  std::string lit;
  std::string litVersion;
  std::vector<std::string> configFiles;

  Environment environment;
  std::vector<std::string> features;
  Settings::Table substitutions; ///< The config's own, for completion. lit does the expanding.
  std::string execRoot;    ///< The folder that lit runs the suite in, if it has one of its own.
  std::string pathInSuite; ///< Of the folder, from the suite's root.
  bool worksInTestFolder = false; ///< The suite has no folder of its own to run in.
  std::vector<Stamp> dependencies;
  std::string notice; ///< Why lit was not used for a test that has a suite.

  const std::string &searchPath() const { return environment.at("PATH"); }
};

struct Plan {
  enum class Status { Ready, Unsupported, Unresolved, BadConfig };

  struct Command {
    uint32_t number = 0; ///< The RUN command that it comes from.
    std::string text;    ///< With placeholders for paths.
  };

  Status status = Status::Ready;
  std::string reason;         ///< Why it is not ready.
  uint32_t faultyCommand = 0; ///< The number of the command that the reason is about.
  std::vector<Command> commands;
  Dialect dialect = Dialect::Bash;
  Environment environment;
  bool pipefail = true;
  bool expectedToFail = false;
  uint32_t retries = 0;
  std::shared_ptr<const Configuration> configuration; ///< Never null.
  std::vector<Stamp> dependencies; ///< What the suite's format read for this test alone.
  std::shared_ptr<Lit> lit; ///< The one that made the plan, if any. It has the internal shell.
};

} // namespace filecheck
