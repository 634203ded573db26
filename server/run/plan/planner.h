// Chooses between lit and the built-in table for each test.
#pragma once

#include "server/run/plan/lit_pool.h"
#include "server/run/plan/plan.h"
#include "server/run/test/test.h"

#include <mutex>
#include <stop_token>

namespace filecheck {

/// Thread-safe. It starts processes, so its tests must be trusted. It throws `std::runtime_error`
/// if it is stopped, or the machine will not let it.
class Planner {
public:
  /// The plan for one of the test's run files. It takes milliseconds once the suite is loaded.
  Plan plan(const Test &test, const RunFile &runFile, const std::stop_token &stop);

  /// What lit makes of the folder of a test that has its own RUN lines. Null without a lit.
  std::shared_ptr<const LitFolder> litFolderOf(const Test &test);

  /// What a program prints, or nothing if it fails. It runs once, until it changes.
  std::string askTool(const std::string &program, std::string_view flags,
                      const Environment &environment, double seconds, const std::stop_token &stop);

  /// Makes later plans load the configs and ask the tools anew.
  void forget();

private:
  struct Lookup {
    LitSetup setup;
    std::string obstacle; ///< Why lit was not asked although there is a config, and the remedy.
    std::shared_ptr<Lit> lit;
    std::shared_ptr<const LitFolder> folder;
  };

  Lookup lookUp(const RunFile &runFile, const Settings &settings, const std::stop_token &stop);

  LitPool lits_;
  std::mutex mutex_;
  std::map<std::pair<Stamp, std::string>, std::string> toolAnswers_;
};

} // namespace filecheck
