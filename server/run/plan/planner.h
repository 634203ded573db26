// Chooses between lit and the built-in table for each test, and remembers the answers.
#pragma once

#include "server/run/plan/plan.h"
#include "server/run/test.h"

#include <mutex>
#include <stop_token>

namespace filecheck {

/// Thread-safe. It starts processes, so its tests must be trusted.
class Planner {
public:
  /// The plan for one of the test's drivers. It is kept until the script or a config changes.
  std::shared_ptr<const Plan> plan(const Test &test, const Driver &driver,
                                   const std::stop_token &stop);

  /// Plans tests that drive themselves, asking lit once for each suite. Others get null.
  std::vector<std::shared_ptr<const Plan>> planAll(std::span<const Test> tests);

private:
  struct Subject {
    const Test *test;
    const Driver *driver;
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
  std::map<std::string, Remembered> plans_; ///< By the driver's path.
  std::map<std::pair<Stamp, std::string>, std::string> toolAnswers_;
};

} // namespace filecheck
