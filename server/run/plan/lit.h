// Asks the project's own lit how it would run its tests.
#pragma once

#include "core/script/script.h"
#include "server/run/plan/plan.h"
#include "server/run/plan/suite.h"

#include <stop_token>

namespace filecheck {

struct LitQuestion {
  struct Subject {
    std::string path;
    const Script *script;
  };

  LitProgram lit;
  std::string config; ///< The nearest one above the tests, if there is one.
  std::vector<std::string> buildFolders;
  std::string searchPath;
  const Settings *settings;
  std::vector<Subject> tests; ///< All of one suite.
};

struct LitAnswer {
  std::vector<std::optional<Plan>> plans; ///< One for each test. Absent where lit was of no use.
  std::string failure;                    ///< Why it was not.
  std::vector<Stamp> dependencies;        ///< What might change that.
};

LitAnswer askLit(const LitQuestion &question, const std::stop_token &stop);

} // namespace filecheck
