#include "server/lsp/handlers/obstacles.h"

#include "server/lsp/encoding/unicode.h"

#include <fmt/format.h>

namespace filecheck::lsp {
namespace {

std::string_view firstLineOf(std::string_view message) {
  return message.substr(0, message.find('\n'));
}

/// What keeps the RUN lines from giving whole and current outputs, if anything does.
std::optional<std::string> obstacleToRun(const Snapshot &file, const Checked &checked) {
  const Run *run = file.joined.run.get();
  if (file.test.path.empty())
    return "this test has not been saved to a file";
  if (!file.test.runnable())
    return "this file has no RUN line, and no test checks it";
  if (file.blocker == Blocker::Untrusted)
    return "this folder is not trusted, so its tests do not run";
  if (file.blocker == Blocker::ScriptEdited)
    return "the edited RUN lines have not run; save by hand, or run the test";
  if (file.running && (!run || run->state == Run::State::Running || file.joined.stale))
    return "the test is still running";
  if (!run || (file.joined.stale && run->problems.empty()))
    return "the test has not run as it now stands; run it";
  for (const RunProblem &problem : run->problems)
    if (problem.severity == Severity::Error || run->state == Run::State::Unsupported)
      return std::string(firstLineOf(problem.message));
  for (const Diagnostic &diagnostic : checked.report.diagnostics)
    if (diagnostic.code == "bad-script")
      return std::string(firstLineOf(diagnostic.message));
  return std::nullopt;
}

std::string sentence(std::string_view lack, std::string_view cause) {
  return fmt::format("{}: {}{}", lack, cause, cause.ends_with('.') ? "" : ".");
}

} // namespace

std::string whyNoOutput(const Snapshot &file, const Checked &checked, std::optional<size_t> call) {
  std::string_view otherwise =
      file.joined.calls.empty()          ? "no RUN line gives this file to FileCheck"
      : call >= file.joined.calls.size() ? "the test has no such FileCheck call"
                                         : "the run did not reach the FileCheck call";
  return sentence("There is no output",
                  obstacleToRun(file, checked).value_or(std::string(otherwise)));
}

std::string whyNoRepair(const Snapshot &file, const Checked &checked) {
  Verdict verdict = checked.report.verdict;
  std::optional<std::string> obstacle = obstacleToRun(file, checked);
  if (verdict == Verdict::Xfail && !file.joined.stale)
    return "There is nothing to repair: the test is expected to fail.";
  if (obstacle)
    return sentence("The checks cannot be repaired", *obstacle);
  if (verdict != Verdict::Fail)
    return "There is nothing to repair: every check passes.";
  return "No repair was found: no edit that keeps to the output makes a failing check pass in "
         "every FileCheck call.";
}

std::string whyNoChecks(const Snapshot &file, const Checked &checked, size_t call) {
  std::string_view otherwise =
      file.joined.calls[call].negated
          ? "this call runs under `not`, and is meant to fail"
          : "they are blank or checked already, or no checks for them pass in every call";
  return sentence("No checks were written for these lines",
                  obstacleToRun(file, checked).value_or(std::string(otherwise)));
}

bool asksOnlyFor(const Query &query, std::string_view kind) {
  return !query.isAutomatic() && !query.resolving &&
         member(query.params, "context/only") == Json::array({kind});
}

Json refusal(Query &query, std::string_view title, const std::string &reason) {
  Json actions = Json::array();
  if (query.client.has("textDocument/codeAction/disabledSupport"))
    actions.push_back({{"title", title}, {"disabled", {{"reason", displayable(reason)}}}});
  else
    query.tell(reason);
  return actions;
}

} // namespace filecheck::lsp
