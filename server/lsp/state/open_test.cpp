#include "server/lsp/state/open_test.h"

#include "server/lsp/encoding/unicode.h"
#include "server/lsp/snapshot/saved_text.h"

#include <nlohmann/json.hpp>

namespace filecheck::lsp {
namespace {

constexpr std::chrono::seconds pollInterval(1);

} // namespace

OpenTest::OpenTest(Services &services, Opening opening, SettingsPointer settings,
                   std::function<void(const std::string &)> onUntrusted)
    : services_(services), uri_(std::move(opening.uri)), languageId_(std::move(opening.languageId)),
      version_(opening.version), clientSettings_(std::move(settings)),
      onUntrusted_(std::move(onUntrusted)),
      outputFiles_(std::make_shared<OutputFiles>(opening.path)), schedule_(services,
                                                                           [this] {
                                                                             updateBlocker();
                                                                             markChanged();
                                                                           }),
      checker_(services, std::bind_front(&OpenTest::publish, this)) {
  // An editor cannot send bytes that are not UTF-8, but the verdict depends on them.
  std::shared_ptr<const Text> saved = savedText(opening.path);
  bool isSaved = saved->bytes() == opening.text || decodesTo(saved->bytes(), opening.text);
  auto text = isSaved ? saved : std::make_shared<Text>(std::move(opening.text));

  Settings client = clientSettings_ ? *clientSettings_ : Settings();
  test_ = openTest(std::move(opening.path), std::move(text), client);
  guard_.opened(test_, saved);
  services_.runner.focus(test_.path);
  updateBlocker();
  markChanged();
  pollForever();
}

void OpenTest::edit(int64_t version, std::shared_ptr<const Text> text) {
  Test before = std::exchange(test_, editTest(test_, std::move(text)));
  version_ = version;
  guard_.edited(before, test_);
  if (test_.identity != before.identity)
    updateBlocker();
  services_.runner.focus(test_.path);
  markChanged();
}

void OpenTest::didSave() {
  if (!guard_.didSave(test_))
    return;
  // Output can depend on check lines in ways that no analysis sees, such as a checksum of the file.
  const std::shared_ptr<const Run> &run = schedule_.latest();
  if (run && !schedule_.isRunning() && !run->madeFrom(*test_.text))
    schedule_.demand();
  schedule_.hurry();
  updateBlocker();
  markChanged();
}

void OpenTest::run() {
  guard_.approve(test_);
  schedule_.demand();
  mayBeCached_ = false;
  services_.runner.focus(test_.path);
  updateBlocker();
  markChanged();
}

void OpenTest::holdScript() {
  guard_.holdAll(test_);
  updateBlocker();
}

void OpenTest::cancelRun(const std::string &progressToken) {
  if (!schedule_.ownsProgress(progressToken))
    return;
  schedule_.cancel();
  markChanged();
}

void OpenTest::configure(SettingsPointer settings) {
  if (settings == clientSettings_)
    return;
  if (std::exchange(clientSettings_, std::move(settings)))
    return reload();
  test_ = openTest(test_.path, test_.text, *clientSettings_);
  updateBlocker();
  markChanged();
}

void OpenTest::poll() {
  if (!clientSettings_)
    return;
  if (!unchanged(*test_.sources))
    reload();
  else if (blocker_ != Blocker::None)
    updateBlocker();
  if (schedule_.dependenciesChanged()) {
    schedule_.invalidate();
    markChanged();
  }
}

void OpenTest::pollForever() {
  services_.loop.after(pollInterval, lifeline_.tie([this] {
    pollForever();
    poll();
  }));
}

void OpenTest::reload() {
  Test before = std::exchange(test_, openTest(test_.path, test_.text, *clientSettings_));
  guard_.reconfigured(before, test_);
  if (before.settings->runHash() != test_.settings->runHash())
    schedule_.invalidate();
  updateBlocker();
  markChanged();
}

void OpenTest::updateBlocker() {
  Blocker before = std::exchange(blocker_, clientSettings_ ? blockerOf(test_) : Blocker::None);
  if (blocker_ == before)
    return;
  if (blocker_ == Blocker::Untrusted) {
    if (schedule_.isRunning())
      schedule_.invalidate();
    onUntrusted_(untrustedPart(test_).value_or(test_.path));
  }
  markChanged();
}

void OpenTest::markChanged() {
  checker_.supersede();
  if (!std::exchange(changed_, true))
    services_.loop.post(lifeline_.tie([this] { snapshot(); }));
}

const std::shared_ptr<const Snapshot> &OpenTest::snapshot() {
  if (changed_)
    update();
  return snapshot_;
}

void OpenTest::readChecked(const Reply &reply, Checker::Reader reader) {
  snapshot();
  checker_.read(reply, std::move(reader));
}

void OpenTest::update() {
  JoinedCalls joined = joinCalls(test_, schedule_.latest());
  auto document = std::make_shared<const Document>(test_.text, joined.calls,
                                                   snapshot_ ? snapshot_->document.get() : nullptr);
  bool mayRun = clientSettings_ && test_.runnable() && blocker_ == Blocker::None;
  if (mayRun && std::exchange(mayBeCached_, false) && schedule_.adoptCached(test_, document)) {
    joined = joinCalls(test_, schedule_.latest());
    document = std::make_shared<const Document>(test_.text, joined.calls, document.get());
  }
  if (schedule_.isOutdated(document))
    joined = joinCalls(test_, schedule_.latest(), true);

  if (mayRun)
    schedule_.pursue(test_, document);
  else
    schedule_.suspend();

  snapshot_ = std::make_shared<Snapshot>(
      Snapshot{uri_, languageId_, version_, test_, std::move(joined), std::move(document), blocker_,
               schedule_.isBusy() || !clientSettings_, outputFiles_});
  changed_ = false;
  checker_.check(snapshot_);
  if (publishedVersion_ == version_)
    sendStatus();
}

void OpenTest::publish(const Checked &checked, const std::string &message) {
  bool sameText = std::exchange(publishedVersion_, version_) == version_;
  verdict_ = checked.report.verdict;
  services_.loop.write(message);
  sendStatus();
  if (sameText)
    services_.client.refreshViews();
}

void OpenTest::sendStatus() {
  Json status = {{"uri", uri_},
                 {"version", version_},
                 {"state", snapshot_->running || !checker_.isDone() ? "running" : "idle"},
                 {"verdict", nameOf(verdict_)},
                 {"stale", snapshot_->joined.stale},
                 {"isTest", !test_.runFiles.empty() || !snapshot_->joined.calls.empty()}};
  if (blocker_ != Blocker::None)
    status["blocked"] = nameOf(blocker_);
  services_.client.connection.notify("filecheck/status", std::move(status));
}

} // namespace filecheck::lsp
