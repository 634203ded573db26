#include "server/lsp/state/workspace.h"

#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/uri.h"
#include "server/lsp/snapshot/saved_text.h"
#include "server/run/settings/trust.h"
#include "server/run/system/limits.h"
#include "server/run/system/platform.h"
#include "server/run/test/consent.h"

#include <fmt/format.h>

namespace filecheck::lsp {

constexpr size_t rememberedClosings = 16;

Workspace::Workspace(Services &services, const Json &initializeParams)
    : services(services), settings(services.client, initializeParams, [this] {
        for (const auto &[uri, test] : tests_)
          if (auto current = settings.forFile(test->test().path))
            test->configure(std::move(current));
      }) {
  services.requests.post("", OutputFiles::removeOrphans);
}

void Workspace::open(OpenTest::Opening opening) {
  std::string uri = opening.uri;
  tests_.erase(uri);
  opening.visible = !visible_ || visible_->contains(opening.path);
  auto current = settings.forFile(opening.path);
  auto askOnce = [this](const std::string &path) {
    if (!askedFolders_.contains(folderToTrust(path)))
      askForTrust(path);
  };
  auto opened = std::make_unique<OpenTest>(services, std::move(opening), current, askOnce);
  if (isCopyOfHeld(opened->test()))
    opened->holdScript();
  tests_.emplace(uri, std::move(opened));
}

// Holds are by path, but an editor renames a file by closing it and opening another, in any order.
bool Workspace::isCopyOfHeld(const Test &test) const {
  auto copies = [&](const Test &other) {
    return other.path != test.path && other.text->bytes() == test.text->bytes() && isHeld(other);
  };
  return std::ranges::any_of(closedWhileHeld_, copies) ||
         std::ranges::any_of(tests_, [&](const auto &open) { return copies(open.second->test()); });
}

void Workspace::close(const std::string &uri) {
  OpenTest *test = find(uri);
  if (!test)
    return;
  if (test->test().runsItself() && isHeld(test->test()))
    closedWhileHeld_.push_back(test->test());
  if (closedWhileHeld_.size() > rememberedClosings)
    closedWhileHeld_.pop_front();
  publishFinal(std::string(test->uri()), test->version(), Json::array());
}

void Workspace::refuse(const std::string &uri, int64_t version) {
  Json diagnostic = {
      {"range", toJson(Range(), Text())},
      {"severity", 2},
      {"code", "file-too-large"},
      {"source", "filecheck"},
      {"message",
       fmt::format(
           "This file is over the limit of {} MB, so it is not checked until it is opened again.",
           limits::testFile / limits::megabyte)}};
  publishFinal(uri, version, Json::array({diagnostic}));
}

void Workspace::publishFinal(const std::string &uri, int64_t version, Json diagnostics) {
  services.client.connection.notify(
      "textDocument/publishDiagnostics",
      {{"uri", uri}, {"version", version}, {"diagnostics", std::move(diagnostics)}});
  tests_.erase(uri);
  trimMemorySoon();
}

// The GNU C library keeps what is freed until it is asked. The wait lets stopped work end.
void Workspace::trimMemorySoon() {
  trimming_.cut();
  services.loop.after(std::chrono::milliseconds(300),
                      trimming_.tie([this] { services.requests.post("", releaseFreeMemory); }));
}

void Workspace::setVisible(std::set<std::string> paths) {
  for (const auto &[uri, test] : tests_)
    test->setVisible(paths.contains(test->test().path));
  visible_ = std::move(paths);
}

OpenTest *Workspace::find(const std::string &uri) {
  if (auto found = tests_.find(uri); found != tests_.end())
    return found->second.get();
  // Two URIs may escape one path differently.
  if (std::optional<std::string> path = pathOfUri(uri))
    for (const auto &[spelling, test] : tests_)
      if (test->test().path == *path)
        return test.get();
  return nullptr;
}

void Workspace::pollAll() {
  for (const auto &[uri, test] : tests_)
    test->poll();
}

void Workspace::expectRenamed(Test test) {
  std::string path = test.path;
  renamed_.insert_or_assign(std::move(path), std::move(test));
}

void Workspace::approveRunFiles(const Test &checkFile, bool onlyRenamed) {
  for (const RunFile &runFile : checkFile.runFiles) {
    std::shared_ptr<const Settings> client = settings.forFile(runFile.path);
    if (!runFile.text || !client || (onlyRenamed && !renamed_.contains(runFile.path)))
      continue;
    Test saved = openAlone(runFile.path, savedText(runFile.path), *client);
    if (onlyRenamed) {
      const Test &renamed = renamed_.at(runFile.path);
      if (editTest(renamed, saved.text).identity != renamed.identity)
        continue;
    }
    renamed_.erase(runFile.path);
    releaseScript(saved);
    OpenTest *open = find(uriOfPath(saved.path));
    if (open && open->test().identity == saved.identity)
      open->approveScript();
    else if (open)
      holdScript(saved); // What has been typed into it since stays held.
  }
}

void Workspace::askForTrust(const std::string &path) {
  std::string folder = folderToTrust(path);
  askedFolders_.insert(folder);
  std::string question =
      fmt::format("Trust {}? FileCheck tests are then run as you open and edit them. Their RUN "
                  "lines and lit configuration can run any program.",
                  folder);
  std::string advice =
      fmt::format("To let the tests in {} run, give that folder to `filecheck-lsp trust`.", folder);
  services.client.ask(question, "Trust this folder", advice, [this, folder] {
    try {
      grantTrust(folder);
    } catch (const std::runtime_error &error) {
      services.client.show(MessageType::Error, error.what());
    }
    pollAll();
  });
}

} // namespace filecheck::lsp
