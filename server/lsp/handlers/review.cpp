// `filecheck.review`: reviews the editor's text, and keeps the findings among its diagnostics.
#include "server/lsp/encoding/uri.h"
#include "server/lsp/handlers/all.h"
#include "server/run/result/unified_diff.h"
#include "server/run/runner/logged_run.h"
#include "server/run/runner/reviewer.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

/// Links a finding to the change that gets through, as a diff of the output.
void linkChange(ReviewFinding &finding, size_t number, const Snapshot &file,
                const JoinedCalls &joined) {
  const auto &[call, edit] = *finding.survivor;
  const std::shared_ptr<const Output> &output = joined.outputs[call].output;
  Revision revision({output, &output->original()});
  revision.advance({&edit, 1});
  std::string diff = unifiedDiff("output of " + joined.calls[call].name, revision);
  Position removal = Text(diff).positionOf(diff.find("\n-") + 1);
  std::string path = file.outputFiles->add(fmt::format("change-{}.diff", number), diff);
  std::vector<Note> &notes = finding.diagnostic.notes;
  notes.insert(notes.begin(), {{{removal, removal}, path}, "the change that gets through"});
}

Json comparisonsOf(const Snapshot &file, const JoinedCalls &joined,
                   std::span<const CallOutput> unpatched) {
  Json comparisons = Json::array();
  for (size_t call = 0; call < unpatched.size(); ++call) {
    const Output *before = unpatched[call].output.get(), *after = joined.outputs[call].output.get();
    if (!before || !after || before->original().bytes() == after->original().bytes())
      continue;
    auto save = [&](std::string_view side, const Output &output) {
      return uriOfPath(
          file.outputFiles->add(fmt::format("{}.{}", call + 1, side), output.original().bytes()));
    };
    comparisons.push_back({{"name", joined.calls[call].name},
                           {"before", save("before", *before)},
                           {"after", save("after", *after)}});
  }
  return comparisons;
}

/// The snapshot's outputs if they are current, and else those of a run that is waited for.
JoinedCalls currentCalls(const Snapshot &file, Runner &runner, const std::stop_token &stop) {
  const JoinedCalls &joined = file.joined;
  if (joined.run && !joined.stale && !file.running)
    return joined;
  return joinCalls(file.test, loggedRun(runner, file.test, "it is to be reviewed", {.stop = stop}));
}

/// Runs on a worker, and hands the findings to the main thread.
void reviewSnapshot(Workspace &workspace, Runner &runner, EventLoop &loop, const Snapshot &file,
                    const ReviewRequest &request, const Reply &reply) {
  JoinedCalls joined = currentCalls(file, runner, request.stop);
  Analysis analysis =
      analyse(std::make_shared<Document>(file.test.text, joined.calls, file.document.get()),
              joined.outputs);
  Report report = judge(file.test, joined, analysis);
  if (report.verdict != Verdict::Pass)
    throw std::runtime_error(fmt::format("Only a test that passes can be reviewed, and the verdict "
                                         "on this one is `{}`.",
                                         nameOf(report.verdict)));
  Review review = reviewTest(file.test, analysis, report, runner, request);
  if (request.stop.stop_requested())
    return;
  for (size_t index = 0; index < review.findings.size(); ++index)
    if (review.findings[index].survivor)
      linkChange(review.findings[index], index + 1, file, joined);
  auto live = std::ranges::count_if(report.diagnostics, [](const Diagnostic &diagnostic) {
    return diagnostic.code.starts_with("weak-") || diagnostic.code.starts_with("fragile-");
  });
  Json result = {{"findings", review.findings.size() + live},
                 {"comparisons", comparisonsOf(file, joined, review.unpatched)}};
  auto kept = std::make_shared<const KeptReview>(
      KeptReview{file.test.text, joined.outputs, std::move(review.findings)});

  loop.post([&workspace, uri = file.uri, kept, result, reply] {
    OpenTest *test = workspace.find(uri);
    if (!test)
      return reply(result);
    test->keepReview(kept);
    // The answer follows the diagnostics that it counts.
    test->readChecked(reply, [reply, result](const Snapshot &, const Checked &) { reply(result); });
  });
}

void reviewCommand(Workspace &workspace, OpenTest &test, const Json &argument, const Reply &reply) {
  ReviewRequest request{.stop = reply.stopToken()};
  if (const Json &against = member(argument, "against"); !against.is_null()) {
    if (!against.is_string() || !against.get<std::string>().starts_with('/'))
      throw RpcError(ErrorCode::InvalidParams, "`against` must be an absolute path.");
    request.against = against;
  }
  std::shared_ptr<const Snapshot> file = test.snapshot();
  if (!file->test.runnable())
    throw RpcError(ErrorCode::RequestFailed,
                   "There is nothing to review: this is no saved file that a RUN line checks.");
  if (file->blocker != Blocker::None)
    throw RpcError(
        ErrorCode::RequestFailed,
        file->blocker == Blocker::Untrusted
            ? "A review runs the test, and this folder is not trusted."
            : "The RUN lines have been edited. Save the file by hand, or run it, first.");
  Services &services = workspace.services;
  services.runs.post(file->test.path, [&workspace, &services, file, request, reply] {
    reply.attempt([&] {
      try {
        reviewSnapshot(workspace, services.runner, services.loop, *file, request, reply);
      } catch (const std::runtime_error &error) {
        throw RpcError(ErrorCode::RequestFailed, error.what());
      }
    });
  });
}

} // namespace

void addReview(Features &features) { features.onCommand("filecheck.review", reviewCommand); }

} // namespace filecheck::lsp
