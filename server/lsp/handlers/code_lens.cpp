// Above each RUN line: its state, "run" and "show output".
#include "server/lsp/handlers/all.h"
#include "server/lsp/handlers/calls.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

bool hasFailed(const Checked &checked, const Step &step, std::span<const size_t> calls) {
  auto isErrorHere = [&](const Diagnostic &diagnostic) {
    return diagnostic.severity == Severity::Error &&
           holdsLine(step.range, diagnostic.range.start.line);
  };
  auto fails = [&](size_t call) { return verdictOfCall(checked, call) == Verdict::Fail; };
  return std::ranges::any_of(calls, fails) ||
         std::ranges::any_of(checked.report.diagnostics, isErrorHere);
}

std::string stateOf(const Snapshot &file, const Checked &checked, const Step &step,
                    std::span<const size_t> calls) {
  Verdict verdict = checked.report.verdict;
  auto passes = [&](size_t call) { return verdictOfCall(checked, call) == Verdict::Pass; };
  bool passed = calls.empty() ? verdict == Verdict::Pass || verdict == Verdict::Xpass
                              : std::ranges::all_of(calls, passes);
  std::string_view state = verdict == Verdict::Unsupported ? "unsupported"
                           : hasFailed(checked, step, calls)
                               ? (verdict == Verdict::Xfail ? "failed as expected" : "failed")
                           : passed ? "passed"
                                    : "";
  if (state.empty())
    return file.running ? "running" : calls.empty() && file.joined.run ? "" : "not run";
  return fmt::format("{}{}", state,
                     file.running        ? ", running"
                     : file.joined.stale ? ", stale"
                                         : "");
}

Json codeLenses(Query &query, const Checked &checked) {
  const Snapshot &file = query.file;
  Json lenses = Json::array();
  auto add = [&](uint32_t line, Json command) {
    lenses.push_back({{"range", query.places.range(file.text().lineRange(line))},
                      {"command", std::move(command)}});
  };
  auto addRun = [&](uint32_t line, const std::string &state) {
    if (file.blocker == Blocker::Untrusted)
      add(line, command(query, "Trust this folder to run", "filecheck.trust"));
    else if (file.test.runnable())
      add(line,
          command(query, state.empty() ? "Run" : fmt::format("Run ({})", state), "filecheck.run"));
  };
  auto addOutput = [&](uint32_t line, size_t call, const std::string &title) {
    if (file.output(call))
      add(line, command(query, title, "filecheck.showOutput", {{"call", call}}));
  };

  std::vector<const Step *> steps = file.test.script->commands();
  for (const Step *step : steps) {
    uint32_t line = step->range.start.line;
    std::vector<size_t> calls = callsOf(query.document(), *step);
    addRun(line, stateOf(file, checked, *step, calls));
    for (size_t index = 0; index < calls.size(); ++index)
      addOutput(line, calls[index],
                calls.size() == 1 ? "Show output" : fmt::format("Show output {}", index + 1));
  }
  // A file that other tests check has no RUN line to carry its lenses.
  if (steps.empty() && file.test.runnable()) {
    addRun(0, file.running ? "running" : std::string(nameOf(checked.report.verdict)));
    if (std::ranges::any_of(file.joined.outputs, [](const auto &call) { return !!call.output; }))
      add(0, command(query, "Show output", "filecheck.showOutput"));
  }
  return lenses;
}

} // namespace

void addCodeLens(Features &features) {
  features.capabilities["codeLensProvider"] = {{"resolveProvider", false}};
  features.onChecked("textDocument/codeLens", codeLenses);
}

} // namespace filecheck::lsp
