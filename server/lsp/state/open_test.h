// One open document: turns its edits, saves and runs into snapshots, diagnostics and a status.
#pragma once

#include "server/lsp/state/checker.h"
#include "server/lsp/state/loading.h"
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
    bool visible = true;
  };
  using SettingsPointer = std::shared_ptr<const Settings>;

  /// Nothing runs until there are `settings`. `onUntrusted` is called if only trust is lacking.
  OpenTest(Services &services, Opening opening, SettingsPointer settings,
           std::function<void(const std::string &path)> onUntrusted);
  ~OpenTest();

  const std::string &uri() const { return uri_; }
  const Test &test() const { return test_; }
  int64_t version() const { return version_; }
  const OutputFiles &outputFiles() const { return *outputFiles_; }

  void edit(int64_t version, std::shared_ptr<const Text> text);
  void willSave(bool manual) { guard_.willSave(test_, manual && visible_); }
  void didSave();
  /// A test that no editor shows runs only by the run command.
  void setVisible(bool visible);
  /// The user asks for the script as it stands, with everything loaded anew.
  void run();
  /// Lets nothing run until the user saves by hand or asks.
  void holdScript();
  void approveScript();
  /// Its findings take the place of an earlier review's.
  void keepReview(std::shared_ptr<const KeptReview> review);
  void cancelRun(const std::string &progressToken);
  void configure(SettingsPointer settings);
  /// Looks for changes to settings files, trust, other tests, tools and inputs.
  void poll();

  /// Serves a request once the test is loaded, or before its text changes.
  void whenLoaded(const Reply &reply, Task serve);
  /// Brings everything up to date with the events so far, unless that must wait for the loading.
  void catchUp();
  const std::shared_ptr<const Snapshot> &snapshot();
  void readChecked(const Reply &reply, Checker::Reader reader);

private:
  void open();
  void withResources(const Task &work);
  void starve(std::string_view fault);
  void pollForever();
  void focus();
  void reload();
  void reopen();
  void load();
  void adopt(const Loaded &loaded);
  void serveWaiting();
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
  std::shared_ptr<const KeptReview> review_;
  bool changed_ = false;
  bool isOpened_ = false;  ///< Its file and its settings have been read.
  bool isStarved_ = false; ///< A resource was lacking, so it waits to be loaded again.
  bool visible_;
  bool asked_ = false; ///< The run command has yet to start a run.

  std::optional<Lifeline> loading_;
  std::vector<std::pair<Reply, Task>> waiting_;
  std::shared_ptr<const Document> parsed_; ///< The latest, of which the next reuses what it can.

  std::optional<int64_t> publishedVersion_;
  Verdict verdict_ = Verdict::NotRun;
  bool isProvisional_ = false;
  Lifeline lifeline_;
};

} // namespace filecheck::lsp
