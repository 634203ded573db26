#include "server/run/runner/reviewer.h"

#include "core/script/paths.h"
#include "server/run/result/repairable.h"
#include "server/run/runner/elsewhere.h"
#include "server/run/runner/logged_run.h"
#include "server/run/system/files.h"
#include "server/run/system/log.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>
#include <stdexcept>

namespace filecheck {
namespace {

/// Null if a command fails with those tools, as then the test does.
std::shared_ptr<const Run> runUnpatched(Test test, Runner &runner, const ReviewRequest &request) {
  const std::string &folder = request.against;
  if (!isFolder(folder))
    throw std::runtime_error(fmt::format("{} is not a folder", folder));
  auto settings = std::make_shared<Settings>(*test.settings);
  std::string tools = isFolder(folder + "/bin") ? folder + "/bin" : folder;
  // A lit config takes its tools from its build, whatever comes first on the search path.
  if (isFile(tools + "/llvm-lit"))
    settings->buildDir = normalPath(tools + "/..");
  settings->toolPaths.insert(settings->toolPaths.begin(), tools);
  test.settings = settings;

  std::shared_ptr<const Run> run =
      loggedRun(runner, test, "it is compared with other tools", {.stop = request.stop});
  auto refuse = [&](std::string_view cause) {
    throw std::runtime_error(
        fmt::format("cannot compare {} with {}: {}", baseName(test.path), folder, cause));
  };
  if (run->state != Run::State::Finished)
    refuse(run->problems.empty() ? "it did not run there" : run->problems.front().message);
  auto isFromThere = [&](const Stamp &file) {
    std::string namesake = fmt::format("{}/{}", tools, baseName(file.name));
    return isExecutable(namesake) && realPath(namesake) == realPath(file.name);
  };
  if (std::ranges::none_of(run->dependencies, isFromThere))
    refuse("it uses no tool from there. If a lit config picks its tools, name a whole build");
  return hasFailedCommand(*run) ? nullptr : run;
}

} // namespace

Review reviewTest(const Test &test, const Analysis &analysis, const Report &report, Runner &runner,
                  const ReviewRequest &request) {
  Review result;
  if (report.verdict != Verdict::Pass && report.verdict != Verdict::Fail)
    return result;
  if (!request.against.empty() && report.verdict == Verdict::Pass)
    if (std::shared_ptr<const Run> run = runUnpatched(test, runner, request))
      if (JoinedCalls joined = joinCalls(test, run); joined.calls.size() == analysis.results.size())
        result.unpatched = std::move(joined.outputs);
  auto start = std::chrono::steady_clock::now();
  result.findings =
      review(analysis, report.diagnostics, test.settings->disabledLints,
             {.wants = request.wants, .unpatched = result.unpatched, .stop = request.stop});
  std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  logLine(LogLevel::Verbose, "{}: reviewed in {:.1f} ms", test.path, time.count());

  auto isEnabled = enabledCodes(*test.text, test.settings->disabledLints);
  for (Diagnostic &found : tryElsewhere(test, report, analysis, runner, request.stop)) {
    uint32_t line = found.range.start.line;
    if (!isEnabled(found.code, line) || (request.wants && !request.wants(found.code, line)))
      continue;
    std::vector edits = found.fixes.empty() ? std::vector<TextEdit>() : found.fixes.front().edits;
    result.findings.push_back({std::move(found), std::nullopt, std::move(edits)});
  }
  return result;
}

} // namespace filecheck
