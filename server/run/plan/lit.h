// The project's own lit, with a suite's configs loaded: it says how it would run each test.
#pragma once

#include "core/script/script.h"
#include "server/run/plan/lit_process.h"
#include "server/run/plan/plan.h"

#include <atomic>

namespace filecheck {

/// All that decides what a lit loads and answers.
struct LitSetup {
  LitProgram lit;
  std::string config; ///< The nearest one above the tests, if there is one.
  std::vector<std::string> buildFolders;
  std::string searchPath;
  std::vector<std::string> features;
  Settings::Table substitutions;

  bool operator==(const LitSetup &) const = default;
};

/// What lit makes of a folder.
struct LitFolder {
  enum class Status {
    ShellTests,
    OtherTests,
    Outside,      ///< No config has it in its source root.
    BadConfig,    ///< A config does not load.
    NoSiteConfig, ///< The source config does not load alone, and no build has a site config for it.
  };

  Status status = Status::BadConfig;
  std::string cause; ///< Why a config does not load.
  Configuration configuration;
  std::vector<std::string> suffixes, excludes;
  bool excluded = false; ///< By the config of a folder above.

  bool hasSuffixOf(std::string_view path) const;
  /// Whether lit would find the file when it is given the suite.
  bool counts(std::string_view path) const;
};

/// Thread-safe. Its methods throw `std::runtime_error` when they are stopped, or lit fails them.
class Lit : public std::enable_shared_from_this<Lit> {
public:
  explicit Lit(LitSetup setup);
  ~Lit();

  const LitSetup &setup() const { return setup_; }
  /// Whether a new one must take its place. What its configs read is the caller's to compare.
  bool isSpent() const { return spent_ || (!stillborn_ && !process_.isAlive()); }
  void retire() { spent_ = true; }

  /// `seconds` is the timeout of the tests.
  std::shared_ptr<const LitFolder> folder(const std::string &path, double seconds,
                                          const std::stop_token &stop);
  /// `folder` is that of `path`, and holds shell tests.
  Plan plan(const std::string &path, const Script &script,
            const std::shared_ptr<const LitFolder> &folder, double seconds,
            const std::stop_token &stop);

  LitConnection connect() { return process_.connect(); }
  /// A shell that an earlier run has given back, if any. A fork costs more than a small test.
  std::optional<LitConnection> takeShell();
  void giveBack(LitConnection shell);

private:
  LitFolder readFolder(const nlohmann::json &answer);
  Stamp firstStamp(const std::string &name);

  LitSetup setup_;
  std::vector<Stamp> ownStamps_; ///< Of what chose this lit and its config.
  LitProcess process_;
  std::atomic<bool> spent_ = false;
  std::atomic<bool> stillborn_ = false; ///< It ended before its first answer, as another would.
  std::mutex mutex_;
  std::vector<LitConnection> idleShells_;
  std::map<std::string, std::shared_ptr<const LitFolder>> folders_;
  std::map<std::string, uint64_t> states_; ///< Of what the configs read, when they did.
};

} // namespace filecheck
