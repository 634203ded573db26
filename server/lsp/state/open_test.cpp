#include "server/lsp/state/open_test.h"

#include "server/lsp/encoding/unicode.h"
#include "server/lsp/snapshot/saved_text.h"
#include "server/run/system/files.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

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
      checker_(services, std::bind_front(&OpenTest::publish, this)), visible_(opening.visible) {
  test_ = {std::move(opening.path), std::make_shared<Text>(std::move(opening.text))};
  withResources([this] { open(); });
  if (!isOpened_) {
    std::string path = test_.path;
    test_ = openAlone("", test_.text, Settings());
    test_.path = std::move(path);
  }
  focus();
  load();
  pollForever();
}

void OpenTest::open() {
  // An editor cannot send bytes that are not UTF-8, but the verdict depends on them.
  std::shared_ptr<const Text> saved = savedText(test_.path);
  std::string_view shown = test_.text->bytes();
  bool isSaved = saved->bytes() == shown || decodesTo(saved->bytes(), shown);
  test_ = openAlone(test_.path, isSaved ? saved : test_.text,
                    clientSettings_ ? *clientSettings_ : Settings());
  guard_.opened(test_, saved);
  isOpened_ = true;
}

void OpenTest::withResources(const Task &work) {
  try {
    work();
  } catch (const ResourceError &error) {
    starve(error.what());
  }
}

void OpenTest::starve(std::string_view fault) {
  isStarved_ = true;
  logLine(LogLevel::Error, "{}", fault);
  // Without the file's name, hundreds of tests share one message.
  services_.complain(fmt::format("tests wait until they can be loaded{}",
                                 fault.substr(std::min(fault.rfind(':'), fault.size()))));
}

OpenTest::~OpenTest() {
  for (const auto &[reply, serve] : waiting_)
    reply(nullptr);
}

void OpenTest::edit(int64_t version, std::shared_ptr<const Text> text) {
  serveWaiting();
  Test before = std::exchange(test_, editTest(test_, std::move(text)));
  version_ = version;
  guard_.edited(before, test_);
  if (test_.identity != before.identity)
    updateBlocker();
  focus();
  markChanged();
}

void OpenTest::didSave() {
  if (!guard_.didSave(test_))
    return;
  // A new test may have come to use this check file.
  if (!test_.runsItself())
    reload();
  schedule_.demand("it was saved");
  focus();
  updateBlocker();
  markChanged();
}

void OpenTest::setVisible(bool visible) {
  if (std::exchange(visible_, visible) == visible)
    return;
  if (visible)
    focus();
  markChanged();
}

void OpenTest::run() {
  reload();
  guard_.approve(test_);
  schedule_.demand("the user asked");
  schedule_.reloadNext();
  asked_ = true;
  focus();
  updateBlocker();
  markChanged();
}

void OpenTest::focus() {
  if (!visible_)
    return;
  services_.attendTo(uri_);
  services_.runs.focus(test_.path);
  services_.runner.focus(test_.path);
}

void OpenTest::holdScript() {
  guard_.holdAll(test_);
  updateBlocker();
}

void OpenTest::approveScript() {
  guard_.approve(test_);
  updateBlocker();
}

void OpenTest::keepReview(std::shared_ptr<const KeptReview> review) {
  review_ = review->findings.empty() ? nullptr : std::move(review);
  markChanged();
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
  withResources([this] { test_ = openAlone(test_.path, test_.text, *clientSettings_); });
  load();
}

void OpenTest::poll() {
  if (!clientSettings_ || loading_)
    return;
  if (isStarved_ || !unchanged(*test_.sources))
    reload();
  else if (blocker_ != Blocker::None)
    updateBlocker();
  schedule_.poll();
}

void OpenTest::pollForever() {
  services_.loop.after(pollInterval, lifeline_.tie([this] {
    pollForever();
    poll();
  }));
}

void OpenTest::reload() {
  if (!clientSettings_)
    return;
  isStarved_ = false;
  withResources([this] { isOpened_ ? reopen() : open(); });
  load();
}

void OpenTest::reopen() {
  Test before = std::exchange(test_, openAlone(test_.path, test_.text, *clientSettings_));
  // The run files that were found serve until they have been looked for again.
  if (!before.runsItself() && !test_.runsItself()) {
    test_.runFiles = before.runFiles;
    test_.identity = before.identity;
  }
  guard_.reconfigured(before, test_);
  if (before.settings->runHash() != test_.settings->runHash())
    schedule_.invalidate("its settings have changed");
}

void OpenTest::load() {
  auto adopt = loading_.emplace().tie([this](const Loaded &loaded) { this->adopt(loaded); });
  bool wantsCache = clientSettings_ && !schedule_.latest();
  services_.requests.post(
      uri_, [&services = services_, test = test_, previous = parsed_, wantsCache, adopt] {
        Loaded loaded{test};
        try {
          loaded = loadTest(test, previous.get(), wantsCache ? &services.runner : nullptr);
        } catch (const ResourceError &error) {
          loaded.shortage = error.what();
        } catch (const std::exception &error) {
          services.complain(fmt::format("cannot load {}: {}", test.path, error.what()));
        }
        services.loop.post([adopt, loaded = std::move(loaded)] { adopt(loaded); });
      });
  updateBlocker();
  markChanged();
}

void OpenTest::adopt(const Loaded &loaded) {
  loading_.reset();
  test_ = loaded.test.text == test_.text ? loaded.test : editTest(loaded.test, test_.text);
  parsed_ = loaded.document;
  if (loaded.shortage)
    starve(*loaded.shortage);
  if (loaded.cached)
    schedule_.adoptCached(loaded.cached, loaded.fresh, loaded.test, loaded.document);
  updateBlocker();
  markChanged();
  serveWaiting();
  catchUp();
}

void OpenTest::whenLoaded(const Reply &reply, Task serve) {
  services_.attendTo(uri_);
  if (loading_)
    waiting_.emplace_back(reply, std::move(serve));
  else
    serve();
}

void OpenTest::serveWaiting() {
  for (const auto &[reply, serve] : std::exchange(waiting_, {}))
    reply.attempt(serve);
}

void OpenTest::updateBlocker() {
  Blocker before = blocker_;
  std::optional<std::string> untrusted;
  withResources([&] {
    Blocker now = clientSettings_ ? guard_.blocker(test_) : Blocker::None;
    untrusted = now == Blocker::Untrusted ? untrustedPart(test_) : std::nullopt;
    blocker_ = now;
  });
  if (blocker_ == before)
    return;
  if (blocker_ == Blocker::Untrusted) {
    if (schedule_.isRunning())
      schedule_.invalidate("it is trusted again");
    onUntrusted_(untrusted.value_or(test_.path));
  }
  markChanged();
}

void OpenTest::markChanged() {
  checker_.supersede();
  if (!std::exchange(changed_, true))
    services_.loop.post(lifeline_.tie([this] { catchUp(); }));
}

void OpenTest::catchUp() {
  if (snapshot_ || !loading_)
    snapshot();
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
  parsed_ = std::make_shared<const Document>(test_.text, joined.calls, parsed_.get());
  if (schedule_.isOutdated(parsed_))
    joined = joinCalls(test_, schedule_.latest(), true);

  bool isReady = clientSettings_ && !loading_ && !isStarved_;
  bool isWanted = visible_ || asked_;
  asked_ &= !isReady;
  if (isReady && isWanted && test_.runnable() && blocker_ == Blocker::None)
    schedule_.pursue(test_, parsed_);
  else
    schedule_.suspend();
  schedule_.addPreview(joined);

  snapshot_ = std::make_shared<Snapshot>(
      Snapshot{uri_, languageId_, version_, test_, std::move(joined), parsed_, blocker_,
               schedule_.isBusy() || !isReady, outputFiles_, review_});
  changed_ = false;
  checker_.check(snapshot_);
  if (publishedVersion_ == version_)
    sendStatus();
}

void OpenTest::publish(const Checked &checked, const std::string &message) {
  bool sameText = std::exchange(publishedVersion_, version_) == version_;
  verdict_ = checked.report.verdict;
  isProvisional_ = std::ranges::any_of(snapshot_->joined.outputs, &CallOutput::provisional);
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
  if (isProvisional_)
    status["provisional"] = true;
  if (!visible_)
    status["hidden"] = true;
  if (blocker_ != Blocker::None)
    status["blocked"] = nameOf(blocker_);
  services_.client.connection.notify("filecheck/status", std::move(status));
}

} // namespace filecheck::lsp
