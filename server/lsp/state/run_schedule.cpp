#include "server/lsp/state/run_schedule.h"

#include "core/host/comments.h"
#include "core/model/code_text.h"
#include "core/text/characters.h"
#include "server/run/result/repairable.h"
#include "server/run/runner/logged_run.h"

#include <algorithm>

namespace filecheck::lsp {
namespace {

constexpr std::chrono::milliseconds typingPause(300);
constexpr std::chrono::milliseconds quietTime(700);
/// A test that runs in less needs no preview.
constexpr std::chrono::milliseconds slowRun(400);
constexpr unsigned maxRepeats = 2;

std::vector<Stamp> restamped(std::span<const Stamp> stamps) {
  std::vector<Stamp> current;
  current.reserve(stamps.size());
  for (const Stamp &stamp : stamps)
    current.push_back(stampOf(stamp.name));
  return current;
}

/// Where an edit began, unless it touched only comments and blank lines.
std::optional<uint32_t> editedCode(const Document &before, const Document &after) {
  LineChange change = after.changeSince(before);
  auto hasCode = [&](const Text &text, uint32_t end) {
    for (uint32_t line = change.first; line < end; ++line)
      if (std::string_view code = trim(text.line(line));
          !code.empty() && lineCommentMark(code).empty())
        return true;
    return false;
  };
  return hasCode(before.text(), change.oldEnd) || hasCode(after.text(), change.newEnd)
             ? std::optional(change.first)
             : std::nullopt;
}

} // namespace

struct RunSchedule::Ending {
  std::shared_ptr<const Run> run;
  std::vector<Stamp> stamps; ///< The run's dependencies, as they were when it had ended.
  bool wasSlow = false;
};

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

void RunSchedule::adoptCached(std::shared_ptr<const Run> run, bool fresh, const Test &test,
                              const DocumentPointer &document) {
  if (latest_)
    return;
  watched_ = fresh ? run->dependencies : std::vector<Stamp>();
  show(std::move(run), std::make_shared<Basis>(test, document));
  shown_->invalid = !fresh;
}

void RunSchedule::pursue(const Test &test, const DocumentPointer &document) {
  DocumentPointer before = std::exchange(pursued_, document);
  if (pausing_ && !demanded_ && before->sharedText() == document->sharedText())
    return;
  pause_.cut();
  pausing_ = false;
  const char *reason = std::exchange(demanded_, nullptr);
  if (!isDue(test, document))
    return;
  if (auto line =
          before && preview_.isPossible(test) ? editedCode(*before, *document) : std::nullopt) {
    // The run of the older code would keep the preview waiting for a core.
    cancel();
    attempted_.reset();
    preview_.start(test, *line, typingPause);
  }
  if (reason)
    return start(test, document, reason);
  pausing_ = true;
  services_.loop.after(typingPause, pause_.tie([this] {
    demanded_ = "it was edited";
    onChange_();
  }));
}

void RunSchedule::suspend() {
  pause_.cut();
  pausing_ = false;
  preview_.clear();
  pursued_.reset();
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

void RunSchedule::demand(const char *reason) {
  attempted_.reset();
  demanded_ = reason;
}

void RunSchedule::invalidate(const char *reason) {
  cancel();
  if (shown_)
    shown_->invalid = true;
  demand(reason);
}

void RunSchedule::poll() {
  if (active_ || settling_ || unchanged(watched_))
    return;
  repeats_ = 0;
  settle();
  onChange_();
}

// A tool that a linker is still writing would only fail.
void RunSchedule::settle() {
  shown_->invalid = settling_ = true;
  watched_ = restamped(watched_);
  services_.loop.after(quietTime, settle_.tie([this] {
    if (!unchanged(watched_)) {
      repeats_ = 0;
      return settle();
    }
    settling_ = false;
    demand("a tool or an input has changed");
    onChange_();
  }));
}

void RunSchedule::start(const Test &test, const DocumentPointer &document, const char *reason) {
  cancel();
  settle_.cut();
  settling_ = false;
  active_.emplace(services_.client, test.path.substr(test.path.rfind('/') + 1));
  auto basis = attempted_ = std::make_shared<Basis>(test, document);
  auto report = active_->lifeline.tie([this, basis](const auto &run, size_t done, size_t total) {
    active_->progress.report(done, total);
    show(run, basis);
    onChange_();
  });
  auto finish = active_->lifeline.tie(
      [this, test, basis](const Ending &ending) { this->finish(ending, test, basis); });

  EventLoop &loop = services_.loop;
  RunOptions options{.stop = active_->stop.get_token(), .previous = latest_};
  options.onProgress = [&loop, report](const auto &run, size_t done, size_t total) {
    loop.post([=] { report(run, done, total); });
  };
  options.reload = reloads_;
  services_.runs.post(test.path, [&services = services_, test, reason, options, finish] {
    // The end must be reported whatever happens.
    auto run = std::make_shared<const Run>(Run{.state = Run::State::Cancelled});
    auto started = std::chrono::steady_clock::now();
    try {
      if (!options.stop.stop_requested())
        run = loggedRun(services.runner, test, reason, options);
    } catch (const std::exception &error) {
      services.complain(fmt::format("cannot run {}: {}", test.path, error.what()));
    }
    bool wasSlow = std::chrono::steady_clock::now() - started > slowRun;
    services.loop.post(
        [finish, ending = Ending{run, restamped(run->dependencies), wasSlow}] { finish(ending); });
  });
}

void RunSchedule::show(std::shared_ptr<const Run> run, std::shared_ptr<Basis> basis) {
  for (const std::string &notice : run->notices)
    services_.client.showOnce(MessageType::Info, notice);
  latest_ = std::move(run);
  shown_ = std::move(basis);
}

void RunSchedule::finish(const Ending &ending, const Test &test,
                         const std::shared_ptr<Basis> &basis) {
  auto [run, stamps, wasSlow] = ending;
  active_.reset();
  preview_.clear();
  if (run->state == Run::State::Finished && !hasFailedCommand(*run))
    preview_.setBase(wasSlow && test.runsItself() && !run->readsChecks
                         ? std::optional(Preview::Base{test, run})
                         : std::nullopt);
  refused_ = run->state == Run::State::Refused;
  if (!refused_ && run->state != Run::State::Cancelled) {
    show(run, basis);
    reloads_ = false;
    basis->invalid = stamps != run->dependencies;
    // A run that could not start has seen little of what the test depends on.
    if (run->state != Run::State::Finished) {
      stamps.insert(stamps.end(), watched_.begin(), watched_.end());
      std::ranges::sort(stamps);
      stamps.erase(std::unique(stamps.begin(), stamps.end()), stamps.end());
    }
    watched_ = std::move(stamps);
    // A tool may have been rebuilt under the run. But a test that writes to its own input does this
    // every time, so it gets only a few more tries.
    repeats_ = basis->invalid ? repeats_ + 1 : 0;
    if (basis->invalid && repeats_ <= maxRepeats)
      settle();
  }
  onChange_();
}

} // namespace filecheck::lsp
