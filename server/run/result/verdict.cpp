#include "server/run/result/verdict.h"

#include "core/diagnose.h"
#include "core/script/spelled_calls.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Lints that are wrong when a call exists that the text does not show.
constexpr std::array lintsOfAbsentCalls{"dead-prefix", "never-checked"};

bool isError(const RunProblem &problem) { return problem.severity == Severity::Error; }

Verdict verdictOf(const Test &test, const JoinedCalls &joined, const Analysis &analysis) {
  if (test.runsItself() && !test.runFiles.front().script->errors.empty())
    return Verdict::Unresolved;
  const Run *run = joined.run.get();
  if (!run || test.runFiles.empty() || run->state == Run::State::Refused ||
      run->state == Run::State::Cancelled)
    return Verdict::NotRun;
  if (run->state == Run::State::Unsupported)
    return Verdict::Unsupported;
  if (run->state == Run::State::Unresolved)
    return Verdict::Unresolved;

  // Where lit's shell gives up, the test is unresolved unless a call before it has failed.
  auto gaveUp = std::ranges::count(run->problems, "shell-error", &RunProblem::code);
  bool failed = std::ranges::count_if(run->problems, isError) > gaveUp;
  bool undecided = gaveUp > 0, waiting = joined.calls.empty();
  for (size_t call = 0; call < joined.calls.size(); ++call) {
    waiting |= !joined.captured[call];
    if (!joined.captured[call] || !joined.captured[call]->decides)
      continue;
    std::optional<int> status = analysis.results[call].status;
    undecided |= !status;
    failed |= status && (*status == 0) == joined.calls[call].negated;
  }
  // To lit, a timeout is never the failure that XFAIL expects.
  bool timedOut = std::ranges::count(run->problems, "timeout", &RunProblem::code) > 0;
  if (failed)
    return run->expectedToFail && !timedOut ? Verdict::Xfail : Verdict::Fail;
  if (run->state == Run::State::Running && (waiting || run->expectedToFail))
    return Verdict::NotRun;
  if (undecided)
    return Verdict::Unresolved;
  return run->expectedToFail ? Verdict::Xpass : Verdict::Pass;
}

/// The first line with one of the keywords, else the first line.
Range rangeOf(const Test &test, std::initializer_list<Keyword> keywords) {
  for (Keyword keyword : keywords)
    for (const ScriptLine &line : test.script->lines)
      if (line.keyword == keyword)
        return line.range();
  return test.text->lineRange(0);
}

Range rangeOf(const Step &step, const std::string &culprit) {
  size_t at = culprit.empty() ? std::string::npos : step.text.text().find(culprit);
  if (at != std::string::npos && step.name.empty())
    if (auto range = step.text.slice(at, at + culprit.size()).firstRange())
      return *range;
  return commandLocation(step, "").range;
}

Diagnostic diagnosticOf(const RunProblem &problem, const Test &test) {
  Diagnostic diagnostic{rangeOf(test, {Keyword::Run}), problem.severity, problem.code,
                        problem.message, problem.notes};
  auto runFile = std::ranges::find(test.runFiles, problem.command.runFile, &RunFile::path);
  if (runFile == test.runFiles.end())
    return diagnostic;
  std::vector<const Step *> commands = runFile->script->commands();
  uint32_t number = problem.command.findIn(commands).value_or(problem.command.number);
  const Step &step = *commands[std::min<size_t>(number, commands.size() - 1)];
  if (runFile->text) {
    diagnostic.message =
        fmt::format("{}: {}", commandName(*runFile->script, step, runFile->path), problem.message);
    diagnostic.notes.push_back({{rangeOf(step, problem.culprit), runFile->path}, "the RUN line"});
  } else if (problem.code == "unsupported") {
    diagnostic.range = rangeOf(test, {Keyword::Requires, Keyword::Unsupported, Keyword::Run});
  } else {
    diagnostic.range = rangeOf(step, problem.culprit);
  }
  return diagnostic;
}

Diagnostic diagnosticOf(const Note &problem, const Test &test) {
  return {rangeOf(test, {Keyword::Run}), Severity::Warning, "bad-settings",
          describeProblem(problem),
          problem.location.file.empty() ? std::vector<Note>() : std::vector{problem}};
}

/// Whether the test is known to be XFAIL before a run has given its verdict.
bool isMarkedToFail(const Test &test, const Run *run) {
  if (run && run->state == Run::State::Running)
    return run->expectedToFail;
  return !test.runFiles.empty() && std::ranges::all_of(test.runFiles, [](const RunFile &runFile) {
    return std::ranges::count(runFile.script->expectedFailures, "*") > 0;
  });
}

bool mayHideCalls(const Test &test, const JoinedCalls &joined) {
  bool ran = joined.run && joined.run->state == Run::State::Finished && !joined.stale &&
             joined.run->problems.empty() && !joined.run->readsChecks;
  return std::ranges::any_of(test.runFiles, [&](const RunFile &runFile) {
    return runFile.calls->handsOnFileCheck || (runFile.calls->mayHideCalls && !ran);
  });
}

} // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 7> names{"pass",        "fail",       "xfail",  "xpass",
                                                  "unsupported", "unresolved", "not-run"};
  return names[static_cast<size_t>(verdict)];
}

Report judge(const Test &test, const JoinedCalls &joined, const Analysis &analysis) {
  Report report{verdictOf(test, joined, analysis)};
  // A call may fail in a test that passes: in `FileCheck || true`, or a branch that is not taken.
  bool someCallIsMoot = std::ranges::any_of(joined.captured, [](const CapturedCall *captured) {
    return !captured || !captured->decides;
  });
  DiagnoseOptions options{test.settings->disabledLints};
  options.failureExpected =
      report.verdict == Verdict::Xfail || report.verdict == Verdict::Unsupported ||
      (report.verdict == Verdict::NotRun && isMarkedToFail(test, joined.run.get())) ||
      (report.verdict == Verdict::Pass && someCallIsMoot && !joined.stale);
  options.setup = test.setup.get();
  if (mayHideCalls(test, joined))
    options.disabledLints.insert(options.disabledLints.end(), lintsOfAbsentCalls.begin(),
                                 lintsOfAbsentCalls.end());
  std::vector<Diagnostic> &diagnostics = report.diagnostics = diagnose(analysis, options);
  if (test.runFiles.empty())
    return report;

  size_t ofChecks = diagnostics.size();
  for (const Note &problem : test.settings->problems)
    diagnostics.push_back(diagnosticOf(problem, test));
  if (test.runsItself())
    for (const ScriptError &error : test.runFiles.front().script->errors)
      diagnostics.push_back({error.range, Severity::Error, "bad-script", error.message});
  if (joined.run) {
    for (const Note &problem : test.settings->missingFolders)
      diagnostics.push_back(diagnosticOf(problem, test));
    for (const RunProblem &problem : joined.run->problems) {
      diagnostics.push_back(diagnosticOf(problem, test));
      if (report.verdict == Verdict::Xfail && isError(problem))
        diagnostics.back().severity = Severity::Information;
    }
  }
  if (report.verdict == Verdict::Xpass)
    diagnostics.push_back({rangeOf(test, {Keyword::Xfail, Keyword::Run}), Severity::Error,
                           "unexpected-pass", "the test is expected to fail, but it passes"});
  if (diagnostics.size() > ofChecks)
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic &d) { return d.range.start; });
  return report;
}

} // namespace filecheck
