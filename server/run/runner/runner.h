// Runs tests as lit would, and remembers what they produced.
#pragma once

#include "core/model/document.h"
#include "server/run/result/run.h"
#include "server/run/test/test.h"

#include <functional>
#include <stop_token>

namespace filecheck {

struct Plan;

/// For bash, with absolute paths for its programs.
struct CopiedCommand {
  std::string forShell;    ///< All of it, in a subshell with its folder and its environment.
  std::string forDebugger; ///< The first program with its arguments, and the file that it reads.
};

struct RunOptions {
  /// Ends the run's processes at once. The result is then `Cancelled`.
  std::stop_token stop;
  /// The run before. Calls that the new one has not reached, or whose tools fail, keep its outputs.
  std::shared_ptr<const Run> previous;
  /// Gets the run so far as each command but the last ends. Called on any thread, one at a time.
  std::function<void(std::shared_ptr<const Run>, size_t done, size_t total)> onProgress;
  /// Loads the lit configs and asks the tools anew, for what they read may have changed unseen.
  bool reload = false;
  /// Runs just the RUN command of this number, provided that it only prints, and caches nothing.
  std::optional<uint32_t> onlyCommand;
  /// Runs this, a changed copy of what `Runner::plan` gave, and caches nothing.
  const Plan *plan = nullptr;
};

/// One for the whole program. Every method may be called from any thread.
class Runner {
public:
  /// At most `jobs` commands run at a time, however many threads call `run`. Zero means the cores.
  explicit Runner(unsigned jobs = 0);
  ~Runner();

  /// Runs the commands, blocks until they end, and caches the result, which is never null. It
  /// refuses a test that is not trusted or is held. What goes wrong is in the result, not thrown.
  std::shared_ptr<const Run> run(const Test &test, const RunOptions &options = {});

  /// An earlier run of the same code, script and settings, or null. Starts no process. It may be
  /// outdated: see `Run::fresh` and `Run::madeFrom`. Pass the test's `document` to save parsing it.
  std::shared_ptr<const Run> cached(const Test &test, const Document *document = nullptr);

  /// How a test that runs itself would run. It needs the same consent as `run`, and else throws.
  Plan plan(const Test &test, const std::stop_token &stop = {});

  /// The text that the test's update script makes of it. It blocks, needs the same consent as
  /// `run`, and throws `std::runtime_error` with the cause. `script` is from `findUpdateScript`.
  std::string regenerate(const Test &test, const std::string &script,
                         const std::stop_token &stop = {});

  /// One of the test's own commands, for the user to run. Those before it are run first, in a
  /// folder that stays. Throws `std::runtime_error` with the cause, also if the test may not run.
  CopiedCommand copyCommand(const Test &test, uint32_t number, const std::stop_token &stop);

  /// Lets the commands of the file at `path` go before all others that wait.
  void focus(const std::string &path);

  /// Whether lit would find the test when it is given the suite. It loads the suite's configs.
  bool isFoundByLit(const Test &test);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace filecheck
