// The open documents, and the trust that the user gives to their folders.
#pragma once

#include "server/lsp/state/client_settings.h"
#include "server/lsp/state/open_test.h"

namespace filecheck::lsp {

/// Used on the main thread only.
class Workspace {
public:
  Workspace(Services &services, const Json &initializeParams);

  void open(OpenTest::Opening opening);
  void close(const std::string &uri);
  /// Ends all work, and tells the client nothing.
  void closeAll() { tests_.clear(); }
  /// Closes a document that is past the size limit, and says so.
  void refuse(const std::string &uri, int64_t version);

  /// Null if it is not open.
  OpenTest *find(const std::string &uri);
  const std::map<std::string, std::unique_ptr<OpenTest>> &tests() const { return tests_; }
  void pollAll();
  /// The files that the editor shows. Until it first says, it is taken to show all that are open.
  void setVisible(std::set<std::string> paths);

  /// Prompts for the folder of the file at `path`. Only the user's answer grants anything.
  void askForTrust(const std::string &path);

  /// Notes what a rename makes of a test that runs a check file, should the editor apply it.
  void expectRenamed(Test test);
  /// Lifts the holds on the tests that run a check file, as they are on disk. A save is a habit,
  /// and no word on other files, so for that it takes `onlyRenamed`.
  void approveRunFiles(const Test &checkFile, bool onlyRenamed);

  Services &services;
  ClientSettings settings;

private:
  bool isCopyOfHeld(const Test &test) const;
  void trimMemorySoon();
  void publishFinal(const std::string &uri, int64_t version, Json diagnostics);

  std::map<std::string, std::unique_ptr<OpenTest>> tests_; ///< By URI, as the client spells it.
  std::optional<std::set<std::string>> visible_;
  Lifeline trimming_;
  std::list<Test> closedWhileHeld_;
  std::map<std::string, Test> renamed_; ///< By path.
  std::set<std::string> askedFolders_;
};

} // namespace filecheck::lsp
