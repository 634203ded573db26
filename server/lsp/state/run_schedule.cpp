#include "server/lsp/state/run_schedule.h"

#include "core/model/code_text.h"
#include "server/lsp/rpc/log.h"

namespace filecheck::lsp {
namespace {

constexpr std::chrono::milliseconds typingPause(300);

std::vector<Stamp> restamped(std::span<const Stamp> stamps) {
  std::vector<Stamp> current;
  current.reserve(stamps.size());
  for (const Stamp &stamp : stamps)
    current.push_back(stampOf(stamp.name));
  return current;
}

} // namespace

/// What a run was made from.
class RunSchedule::Basis {
public:
  Basis(const Test &test, DocumentPointer document)
      : identity(test.identity), document_(std::move(document)) {}

  bool hasCodeOf(const DocumentPointer &document) {
    // Moving on to each equal version keeps the next comparison down to the lines of one edit.
    if (document != document_ && sameCode(*document_, *document))
      document_ = document;
    return document == document_;
  }

  const uint64_t identity;
  bool invalid = false;

private:
  DocumentPointer document_;
};

bool RunSchedule::isOutdated(const DocumentPointer &document) {
  return latest_ && (shown_->invalid || !shown_->hasCodeOf(document) ||
                     (latest_->readsChecks && !latest_->madeFrom(document->text())));
}

bool RunSchedule::isDue(const Test &test, const DocumentPointer &document) {
  if (!attempted_ || attempted_->identity != test.identity || !attempted_->hasCodeOf(document))
    return true;
  return attempted_ == shown_ && latest_->readsChecks && !latest_->madeFrom(*test.text);
}

bool RunSchedule::adoptCached(const Test &test, const DocumentPointer &document) {
  auto run = latest_ || active_ ? nullptr : services_.runner.cached(test, document.get());
  if (!run)
    return false;
  attempted_ = std::make_shared<Basis>(test, document);
  watched_ = run->dependencies;
  show(run, attempted_);
  if (!run->fresh())
    invalidate();
  else if (!run->madeFrom(*test.text))
    demand();
  return true;
}

void RunSchedule::pursue(const Test &test, const DocumentPointer &document) {
  pause_.cut();
  pausing_ = false;
  bool hurried = std::exchange(hurried_, false);
  if (!isDue(test, document))
    return;
  if (hurried)
    return start(test, document);
  pausing_ = true;
  services_.loop.after(typingPause, pause_.tie([this] {
    hurry();
    onChange_();
  }));
}

void RunSchedule::suspend() {
  pause_.cut();
  pausing_ = false;
  if (std::exchange(refused_, false))
    attempted_.reset();
}

void RunSchedule::cancel() {
  if (active_)
    active_->stop.request_stop();
  active_.reset();
}

bool RunSchedule::ownsProgress(const std::string &token) const {
  return active_ && active_->progress.token() == token;
}

void RunSchedule::demand() {
  attempted_.reset();
  hurry();
}

void RunSchedule::invalidate() {
  cancel();
  if (shown_)
    shown_->invalid = true;
  watched_.clear();
  demand();
}

bool RunSchedule::dependenciesChanged() const { return !active_ && !unchanged(watched_); }

void RunSchedule::start(const Test &test, const DocumentPointer &document) {
  cancel();
  active_.emplace(services_.client, test.path.substr(test.path.rfind('/') + 1));
  auto basis = attempted_ = std::make_shared<Basis>(test, document);
  auto report = active_->lifeline.tie([this, basis](const auto &run, size_t done, size_t total) {
    active_->progress.report(done, total);
    show(run, basis);
    onChange_();
  });
  auto finish = active_->lifeline.tie(
      [this, basis](const auto &run, const auto &stamps) { this->finish(run, basis, stamps); });

  EventLoop &loop = services_.loop;
  RunOptions options{.stop = active_->stop.get_token(), .previous = latest_};
  options.onProgress = [&loop, report](const auto &run, size_t done, size_t total) {
    loop.post([=] { report(run, done, total); });
  };
  services_.runs.start([&loop, &runner = services_.runner, test, options, finish] {
    // The end must be reported whatever happens.
    auto run = std::make_shared<const Run>(Run{.state = Run::State::Cancelled});
    logFailure([&] { run = runner.run(test, options); });
    loop.post([finish, run, stamps = restamped(run->dependencies)] { finish(run, stamps); });
  });
}

void RunSchedule::show(std::shared_ptr<const Run> run, std::shared_ptr<Basis> basis) {
  for (const std::string &notice : run->notices)
    services_.client.showOnce(MessageType::Info, notice);
  latest_ = std::move(run);
  shown_ = std::move(basis);
}

void RunSchedule::finish(const std::shared_ptr<const Run> &run, const std::shared_ptr<Basis> &basis,
                         std::vector<Stamp> stamps) {
  active_.reset();
  refused_ = run->state == Run::State::Refused;
  if (!refused_ && run->state != Run::State::Cancelled) {
    show(run, basis);
    watched_ = std::move(stamps);
    // A tool may have been rebuilt under the run. But a test that writes to its own input does this
    // every time, so it gets only one more try.
    basis->invalid = watched_ != run->dependencies;
    retried_ = basis->invalid && !retried_;
    if (retried_)
      attempted_.reset();
  }
  onChange_();
}

} // namespace filecheck::lsp
