// Chooses between lit and the built-in table for each test, and remembers the answers.
#pragma once

#include "server/run/plan/plan.h"
#include "server/run/test/test.h"

#include <mutex>
#include <stop_token>

namespace filecheck {

/// Thread-safe. It starts processes, so its tests must be trusted.
class Planner {
public:
  /// The plan for one of the test's run files. It is kept until the script or a config changes.
  std::shared_ptr<const Plan> plan(const Test &test, const RunFile &runFile,
                                   const std::stop_token &stop);

  /// Plans tests that have their own RUN lines, asking lit once for each suite. Others get null.
  std::vector<std::shared_ptr<const Plan>> planAll(std::span<const Test> tests);

  void forget();

private:
  struct Subject {
    const Test *test;
    const RunFile *runFile;
  };
  struct Remembered {
    uint64_t key = 0;
    std::shared_ptr<const Plan> plan;
  };

  /// The subjects share their suite and their settings.
  std::vector<std::shared_ptr<const Plan>> planSuite(std::span<const Subject> subjects,
                                                     const std::stop_token &stop);
  std::string askTool(const std::string &program, std::string_view flags,
                      const Environment &environment, double seconds, const std::stop_token &stop);

  std::mutex mutex_;
  std::map<std::string, Remembered> plans_; ///< By the run file's path.
  std::map<std::pair<Stamp, std::string>, std::string> toolAnswers_;
};

} // namespace filecheck
