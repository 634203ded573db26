#include "server/lsp/state/checker.h"

#include "core/review.h"
#include "core/script/paths.h"
#include "server/lsp/convert/diagnostics.h"
#include "server/run/system/log.h"
#include "server/run/test/consent.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace filecheck::lsp {
namespace {

Diagnostic blockNote(const Snapshot &file) {
  std::vector<const Step *> commands = file.test.script->commands();
  uint32_t line = commands.empty() ? 0 : commands.front()->range.start.line;
  Range range = file.text().lineRange(line);
  if (!commands.empty())
    range.start = commands.front()->range.start;

  Diagnostic note{range, Severity::Information, std::string(nameOf(file.blocker))};
  std::vector<std::string_view> names;
  for (const RunFile &runFile : file.test.runFiles) {
    if (file.blocker != Blocker::ScriptEdited || !isHeld(runFile))
      continue;
    names.push_back(baseName(runFile.path));
    note.notes.push_back(
        {{runFile.script->lines.front().range(), runFile.path}, "the edited test"});
  }
  note.message =
      file.blocker == Blocker::Untrusted
          ? "The RUN lines have not run, because this folder is not trusted. To match the checks "
            "against real output, use the quick fix here, or run `filecheck-lsp trust DIR`."
      : !names.empty()
          ? fmt::format("The RUN lines that check this file have been edited, in {}. Save those by "
                        "hand, or use the quick fix here, to run them.",
                        fmt::join(names, ", "))
      : commands.empty()
          ? "The commands that produce this file's output have been edited. Save them by hand, or "
            "use the quick fix here, to run them."
          : "The RUN lines have been edited. Save the file by hand, or use the quick fix here, to "
            "run them.";
  return note;
}

/// The report is left empty once a stop is requested.
std::shared_ptr<const Checked> checkSnapshot(const Snapshot &file, const Checked *previous,
                                             const std::stop_token &stop, Services &services) {
  auto checked = std::make_shared<Checked>();
  checked->analysis = analyse(file.document, file.joined.outputs,
                              {.previous = previous ? &previous->analysis : nullptr,
                               .stop = stop,
                               .forEach = [&](size_t count, const auto &job) {
                                 services.matching.forEach(count, services.cores, job);
                               }});
  if (stop.stop_requested())
    return checked;
  checked->report = judge(file.test, file.joined, checked->analysis);
  if (file.blocker != Blocker::None) {
    Diagnostic note = blockNote(file);
    std::vector<Diagnostic> &all = checked->report.diagnostics;
    auto place = std::ranges::upper_bound(all, note.range, {}, &Diagnostic::range);
    all.insert(place, std::move(note));
  }
  if (file.review) {
    auto isEnabled = enabledCodes(file.text(), file.test.settings->disabledLints);
    for (Diagnostic &finding : file.review->diagnosticsFor(file.text(), file.joined.outputs))
      if (isEnabled(finding.code, finding.range.start.line)) {
        checked->report.diagnostics.push_back(std::move(finding));
        ++checked->reviewed;
      }
  }
  return checked;
}

/// A fault of the server's own must not leave old diagnostics standing, or the status at `running`.
std::shared_ptr<const Checked> failedCheck(const Snapshot &file, const std::exception &error) {
  std::string message = fmt::format("filecheck-lsp failed on this file: {}", error.what());
  logLine(LogLevel::Error, "{}: {}", file.uri, message);
  return std::make_shared<Checked>(
      Checked{{file.document, std::vector<CallResult>(file.document->calls().size())},
              {.diagnostics = {{{}, Severity::Warning, "internal-error", message}}}});
}

} // namespace

struct Checker::Outcome {
  std::shared_ptr<const Checked> checked;
  std::string message;
};

Checker::~Checker() {
  if (active_)
    active_->request_stop();
  for (const Waiting &request : waiting_)
    request.reply(nullptr);
}

void Checker::supersede() {
  if (active_)
    active_->request_stop();
  checked_.reset();
  superseded_ = true;
}

void Checker::check(std::shared_ptr<const Snapshot> snapshot) {
  supersede();
  if (!waiting_.empty() && snapshot->test.text != snapshot_->test.text)
    answerOvertaken();
  snapshot_ = std::move(snapshot);
  superseded_ = false;
  if (!active_)
    start();
}

// A request is answered for the text that it was asked about, unless it is cancelled first.
void Checker::answerOvertaken() {
  services_.matching.post(snapshot_->uri, [requests = std::exchange(waiting_, {}), file = snapshot_,
                                           checked = previous_, &services = services_]() mutable {
    bool complete = false;
    for (const Waiting &request : requests)
      request.reply.attempt([&] {
        std::stop_token stop = request.reply.stopToken();
        if (!complete) {
          checked = checkSnapshot(*file, checked.get(), stop, services);
          complete = !stop.stop_requested();
        }
        if (complete)
          request.reader(*file, *checked);
      });
  });
}

void Checker::read(const Reply &reply, Reader reader) {
  if (!checked_)
    return waiting_.push_back({reply, std::move(reader)});
  services_.requests.post(snapshot_->uri, [reply, reader = std::move(reader), file = snapshot_,
                                           checked = checked_, &services = services_] {
    // The answer may name an output file.
    if (std::optional<std::string> fault = file->outputFiles->restore())
      services.complain(*fault);
    reply.attempt([&] { reader(*file, *checked); });
  });
}

void Checker::start() {
  auto finish = lifeline_.tie([this](const Outcome &outcome) { this->finish(outcome); });
  services_.matching.post(
      snapshot_->uri, [file = snapshot_, previous = previous_, finish, &services = services_,
                       client = services_.client.abilities, stop = active_.emplace().get_token()] {
        Outcome outcome;
        auto conclude = [&](std::shared_ptr<const Checked> checked) {
          outcome.checked = std::move(checked);
          if (!stop.stop_requested())
            outcome.message = serializeMessage(
                {{"method", "textDocument/publishDiagnostics"},
                 {"params", publication(*file, outcome.checked->report.diagnostics, client)}});
        };
        try {
          if (std::optional<std::string> fault = file->outputFiles->update(file->joined.outputs))
            services.complain(*fault);
          conclude(stop.stop_requested() ? previous
                                         : checkSnapshot(*file, previous.get(), stop, services));
        } catch (const std::exception &error) {
          conclude(failedCheck(*file, error));
        }
        services.loop.post([finish, outcome = std::move(outcome)] { finish(outcome); });
      });
}

void Checker::finish(const Outcome &outcome) {
  bool stopped = active_->stop_requested();
  active_.reset();
  // Freeing a large analysis takes a moment, so it waits until the message is out.
  std::shared_ptr<const Checked> obsolete = std::exchange(previous_, outcome.checked);
  if (stopped) {
    if (!superseded_)
      start();
    return;
  }
  checked_ = outcome.checked;
  onChecked_(*checked_, outcome.message);
  for (Waiting &request : std::exchange(waiting_, {}))
    read(request.reply, std::move(request.reader));
}

} // namespace filecheck::lsp
