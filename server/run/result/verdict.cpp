#include "server/run/result/verdict.h"

#include "core/diagnose.h"
#include "core/features/verify/verify.h"
#include "core/script/spelled_calls.h"
#include "server/run/result/last_word.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// Lints that are wrong when a call exists that the text does not show.
constexpr std::array lintsOfAbsentCalls{"dead-prefix", "never-checked"};

bool isError(const RunProblem &problem) { return problem.severity == Severity::Error; }

Verdict verdictOf(const Test &test, const JoinedCalls &joined, const Analysis &analysis,
                  std::span<const size_t> overruled) {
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
    if (std::ranges::count(overruled, call) > 0)
      status = joined.captured[call]->real.status;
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

const Step &stepOf(const RunProblem &problem, const Script &script) {
  std::vector<const Step *> commands = script.commands();
  uint32_t number = problem.command.findIn(commands).value_or(problem.command.number);
  return *commands[std::min<size_t>(number, commands.size() - 1)];
}

Diagnostic diagnosticOf(const RunProblem &problem, const Test &test) {
  Diagnostic diagnostic{rangeOf(test, {Keyword::Run}), problem.severity, problem.code,
                        problem.message, problem.notes};
  auto runFile = std::ranges::find(test.runFiles, problem.command.runFile, &RunFile::path);
  if (runFile == test.runFiles.end())
    return diagnostic;
  const Step &step = stepOf(problem, *runFile->script);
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

/// Those of the comments that a command verifies take the place of the one on its RUN line.
std::vector<Diagnostic> diagnosticsOf(const RunProblem &problem, const Test &test,
                                      const Document &document, bool stale) {
  PlacedMismatches placed;
  if (!problem.verifierReport.empty() && test.runsItself()) {
    const Script &script = *test.runFiles.front().script;
    placed = placeMismatches(document, test.path, script, stepOf(problem, script),
                             problem.verifierReport);
  }
  if (stale) {
    for (Diagnostic &diagnostic : placed.diagnostics) {
      diagnostic.message += " (stale)";
      diagnostic.fixes.clear();
    }
  }
  if (!placed.areAll)
    placed.diagnostics.push_back(diagnosticOf(problem, test));
  return std::move(placed.diagnostics);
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
  return joined.mayHideCalls || std::ranges::any_of(test.runFiles, [](const RunFile &runFile) {
           return runFile.calls->handsOnFileCheck;
         });
}

} // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr std::array<std::string_view, 7> names{"pass",        "fail",       "xfail",  "xpass",
                                                  "unsupported", "unresolved", "not-run"};
  return names[static_cast<size_t>(verdict)];
}

Report judge(const Test &test, const JoinedCalls &joined, const Analysis &analysis) {
  std::vector<size_t> overruled = overruledCalls(test, joined, analysis);
  Report report{verdictOf(test, joined, analysis, overruled)};
  report.overruledCalls = overruled;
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
  // To an early lit, any text after `UNSUPPORTED:` is a feature, so tests use that as a prefix.
  if (test.script->forEarlyLit)
    options.disabledLints.emplace_back("fragile-feature");
  options.overruledCalls = overruled;
  if (test.runsItself())
    options.otherPrefixes = test.runFiles.front().script->otherPrefixes;
  if (mayHideCalls(test, joined))
    options.disabledLints.insert(options.disabledLints.end(), lintsOfAbsentCalls.begin(),
                                 lintsOfAbsentCalls.end());
  std::vector<Diagnostic> &diagnostics = report.diagnostics = diagnose(analysis, options);
  if (test.runFiles.empty())
    return report;

  size_t ofChecks = diagnostics.size();
  for (size_t call : overruled) {
    diagnostics.push_back(
        describeOverruling(test, joined.calls[call], joined.captured[call]->real));
    if (report.verdict == Verdict::Xfail)
      diagnostics.back().severity = Severity::Information;
  }
  for (const Note &problem : test.settings->problems)
    diagnostics.push_back(diagnosticOf(problem, test));
  if (test.runsItself())
    for (const ScriptError &error : test.runFiles.front().script->errors)
      diagnostics.push_back({error.range, Severity::Error, "bad-script", error.message});
  if (joined.run) {
    for (const Note &problem : test.settings->missingFolders)
      diagnostics.push_back(diagnosticOf(problem, test));
    for (const RunProblem &problem : joined.run->problems) {
      for (Diagnostic &diagnostic :
           diagnosticsOf(problem, test, *analysis.document, joined.stale)) {
        if (report.verdict == Verdict::Xfail && isError(problem))
          diagnostic.severity = Severity::Information;
        // Several commands may verify the same comments.
        if (std::ranges::none_of(
                std::span(diagnostics).subspan(ofChecks), [&](const Diagnostic &other) {
                  return other.range == diagnostic.range && other.message == diagnostic.message;
                }))
          diagnostics.push_back(std::move(diagnostic));
      }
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
