#include "core/model/analysis.h"

#include "core/match/matcher.h"
#include "core/model/memo.h"

#include <algorithm>

namespace filecheck {
namespace {

bool isSameWork(const Trace &trace, const std::shared_ptr<const CheckFile> &checks,
                const CallOutput &input) {
  return trace.complete && trace.checks == checks && trace.output == input.output;
}

/// The earlier result with the most to reuse: one for the same output and flags.
const CallResult *findPrevious(const Analysis *previous, const CheckFile &checks,
                               const CallOutput &input) {
  for (size_t call = 0; previous && call < previous->results.size(); ++call) {
    const CallResult &result = previous->results[call];
    if (result.recovered && result.input.output == input.output &&
        result.recovered->checks->flags == checks.flags &&
        result.recovered->checks->lines.first == checks.lines.first)
      return &result;
  }
  return nullptr;
}

void matchCall(const std::shared_ptr<const CheckFile> &checks, CallResult &result,
               const AnalysisOptions &options) {
  const CallResult *previous = findPrevious(options.previous, *checks, result.input);
  if (previous && isSameWork(*previous->recovered, checks, result.input) &&
      previous->trace->complete) {
    result.trace = previous->trace;
    result.recovered = previous->recovered;
    return;
  }
  MatchOptions matching{.recover = checks->refusal().has_value(),
                        .memo = previous ? previous->recovered.get() : nullptr,
                        .stop = options.stop};
  result.recovered = result.trace =
      std::make_shared<Trace>(match(checks, result.input.output, matching));
  if (!matching.recover && !result.trace->failures.empty()) {
    matching.recover = true;
    matching.memo = matching.memo ? matching.memo : result.trace.get();
    result.recovered = std::make_shared<Trace>(match(checks, result.input.output, matching));
  }
  // A trace that was cut short would make the next version start from nothing.
  if (!result.recovered->complete && previous)
    result.recovered = previous->recovered;
}

std::optional<int> statusOf(const Call &call, const CheckFile &checks, const CallResult &result) {
  if (call.commandLine.error)
    return call.commandLine.error->status;
  if (call.commandLine.printsOnly)
    return 0;
  if (std::optional<int> refusal = checks.refusal())
    return refusal;
  if (!result.trace || !result.trace->complete)
    return std::nullopt;
  if (result.input.output->original().size() == 0 && !call.flags().allowEmpty)
    return 2;
  const Trace &trace = *result.trace;
  auto isCertain = [&](const Failure &failure) {
    return trace.searches[failure.search].outcome != Outcome::TooExpensive;
  };
  // Later failures may only follow from the variables that an unfinished search left unbound.
  if (!trace.failures.empty() && !isCertain(trace.failures.front()))
    return std::nullopt;
  return trace.failures.empty() ? 0 : 1;
}

} // namespace

Analysis analyse(std::shared_ptr<const Document> document, std::span<const CallOutput> outputs,
                 const AnalysisOptions &options) {
  const std::vector<Call> &calls = document->calls();
  std::vector<CallResult> results(calls.size());

  // Calls with the same checks and equal outputs are matched once.
  std::vector<size_t> jobs;
  std::vector<size_t> twins(calls.size());
  for (size_t call = 0; call < std::min(calls.size(), outputs.size()); ++call) {
    results[call].input = outputs[call];
    twins[call] = call;
    if (!outputs[call].output || calls[call].commandLine.error ||
        calls[call].commandLine.printsOnly)
      continue;
    auto twin = std::ranges::find_if(jobs, [&](size_t other) {
      return document->sharedChecks(other) == document->sharedChecks(call) &&
             outputs[other].output == outputs[call].output;
    });
    if (twin == jobs.end())
      jobs.push_back(call);
    else
      twins[call] = *twin;
  }

  auto job = [&](size_t index) {
    matchCall(document->sharedChecks(jobs[index]), results[jobs[index]], options);
  };
  if (options.forEach && jobs.size() > 1)
    options.forEach(jobs.size(), job);
  else
    for (size_t index = 0; index < jobs.size(); ++index)
      job(index);

  for (size_t call = 0; call < calls.size(); ++call) {
    if (results[call].input.output && twins[call] != call) {
      results[call].trace = results[twins[call]].trace;
      results[call].recovered = results[twins[call]].recovered;
    }
    results[call].status = statusOf(calls[call], document->checks(call), results[call]);
  }
  return {std::move(document), std::move(results),
          std::make_shared<Memo>(options.previous ? options.previous->lints.get() : nullptr)};
}

} // namespace filecheck
