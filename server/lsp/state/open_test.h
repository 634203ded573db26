// One open document: turns its edits, saves and runs into snapshots, diagnostics and a status.
#pragma once

#include "server/lsp/state/checker.h"
#include "server/lsp/state/run_schedule.h"
#include "server/lsp/state/script_guard.h"

namespace filecheck::lsp {

/// Used on the main thread only. Events just mark it as changed, so that a burst costs one update.
class OpenTest {
public:
  struct Opening {
    std::string uri;
    std::string path; ///< Empty for a buffer without a file.
    std::string languageId;
    int64_t version = 0;
    std::string text;
  };
  using SettingsPointer = std::shared_ptr<const Settings>;

  /// Nothing runs until there are `settings`. `onUntrusted` is called if only trust is lacking.
  OpenTest(Services &services, Opening opening, SettingsPointer settings,
           std::function<void(const std::string &path)> onUntrusted);

  const std::string &uri() const { return uri_; }
  const Test &test() const { return test_; }
  int64_t version() const { return version_; }
  const OutputFiles &outputFiles() const { return *outputFiles_; }

  void edit(int64_t version, std::shared_ptr<const Text> text);
  void willSave(bool manual) { guard_.willSave(test_, manual); }
  void didSave();
  /// The user asks for the script as it stands.
  void run();
  /// Lets nothing run until the user saves by hand or asks.
  void holdScript();
  void cancelRun(const std::string &progressToken);
  void configure(SettingsPointer settings);
  /// Looks for changes to settings files, trust, other tests, tools and inputs.
  void poll();

  /// Brings everything up to date with the events so far.
  const std::shared_ptr<const Snapshot> &snapshot();
  void readChecked(const Reply &reply, Checker::Reader reader);

private:
  void pollForever();
  void reload();
  void updateBlocker();
  void markChanged();
  void update();
  void publish(const Checked &checked, const std::string &message);
  void sendStatus();

  Services &services_;
  std::string uri_;
  std::string languageId_;
  int64_t version_;
  SettingsPointer clientSettings_;
  std::function<void(const std::string &)> onUntrusted_;
  std::shared_ptr<OutputFiles> outputFiles_;

  Test test_;
  ScriptGuard guard_;
  Blocker blocker_ = Blocker::None;
  RunSchedule schedule_;
  Checker checker_;
  std::shared_ptr<const Snapshot> snapshot_;
  bool changed_ = false;
  bool mayBeCached_ = true;

  std::optional<int64_t> publishedVersion_;
  Verdict verdict_ = Verdict::NotRun;
  Lifeline lifeline_;
};

} // namespace filecheck::lsp
