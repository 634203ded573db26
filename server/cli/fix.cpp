#include "server/cli/fix.h"

#include "core/features/repair/generated.h"
#include "core/features/repair/repair.h"
#include "core/model/wording.h"
#include "server/cli/console.h"
#include "server/cli/unified_diff.h"
#include "server/run/result/repairable.h"
#include "server/run/system/user_file.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// A line that is added or dropped moves the code below it, and an output may have line numbers.
constexpr int maxPasses = 3;

size_t errorsIn(const Report &report) {
  return std::ranges::count(report.diagnostics, Severity::Error, &Diagnostic::severity);
}

FixReport summarise(const Revision &revision, const FileReport &mended) {
  FixReport fix{.updateScript = std::string(updateScriptOf(revision.original()).value_or("")),
                .errorsLeft = errorsIn(mended.report)};
  for (auto [before, after] : revision.changes()) {
    uint32_t changed = std::min(before.size(), after.size());
    fix.changed += changed;
    fix.added += after.size() - changed;
    fix.dropped += before.size() - changed;
  }
  return fix;
}

class DiffReporter : public Reporter {
public:
  void add(const FileReport &file) override {
    size_t left = file.fix ? file.fix->errorsLeft : errorsIn(file.report);
    if (file.fix) {
      print(file.fix->diff);
      complain(fmt::format("{}: {}", file.name, describe(*file.fix)));
    }
    if (left > 0)
      complain(fmt::format("{}: {} cannot be fixed", file.name, counted(left, "error")));
  }
};

} // namespace

void fixChecks(FileReport &file, Analysis analysis, Runner &runner, bool preview) {
  Revision revision(file.test.text);
  FileReport mended = file;
  for (int pass = 0; pass < maxPasses; ++pass) {
    std::optional<std::vector<bool>> calls = repairableCalls(mended.joined, mended.report);
    std::vector<TextEdit> edits =
        calls ? repair(analysis, {std::move(*calls)}) : std::vector<TextEdit>();
    if (edits.empty())
      break;
    auto text = std::make_shared<Text>(applyEdits(*mended.test.text, edits));
    FileReport next{file.name, editTest(mended.test, text)};
    std::shared_ptr<const Run> run = runner.run(next.test);
    if (run->state != Run::State::Finished || hasFailedCommand(*run))
      break;
    analysis = next.evaluate(run);
    mended = std::move(next);
    revision.advance(edits, text);
  }
  if (revision.changes().empty())
    return;

  FixReport fix = summarise(revision, mended);
  if (preview) {
    fix.diff = unifiedDiff(file.name, revision);
  } else {
    saveUserFile(file.test.path, revision.original().bytes(), revision.current()->bytes());
    file = std::move(mended);
  }
  file.fix = std::move(fix);
}

std::string describe(const FixReport &fix) {
  std::string text;
  for (auto [count, verb] :
       {std::pair(fix.changed, "changed"), {fix.added, "added"}, {fix.dropped, "dropped"}})
    if (count > 0)
      text += text.empty() ? fmt::format("{} {}", counted(count, "line"), verb)
                           : fmt::format(", {} {}", count, verb);
  if (!fix.updateScript.empty())
    text +=
        fmt::format("; the checks are generated, and {} would write them anew", fix.updateScript);
  return text;
}

std::unique_ptr<Reporter> makeDiffReporter() { return std::make_unique<DiffReporter>(); }

} // namespace filecheck
