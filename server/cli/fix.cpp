#include "server/cli/fix.h"

#include "core/edit/check_diff.h"
#include "core/edit/classify.h"
#include "core/features/repair/failure_causes.h"
#include "core/features/repair/generated.h"
#include "core/features/repair/repair.h"
#include "core/model/wording.h"
#include "core/script/paths.h"
#include "server/cli/console.h"
#include "server/run/result/repairable.h"
#include "server/run/result/unified_diff.h"
#include "server/run/runner/update_script.h"
#include "server/run/system/user_file.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// A line that is added or dropped moves the code below it, and an output may have line numbers.
constexpr int maxPasses = 3;

/// A version of the test that has been run.
struct Version {
  FileReport file;
  Analysis analysis;
  Revision revision;

  /// Does nothing, and returns false, if the test no longer runs with the edits.
  bool apply(std::span<const TextEdit> edits, Runner &runner) {
    auto text = std::make_shared<Text>(applyEdits(*file.test.text, edits));
    FileReport next{file.name, editTest(file.test, text)};
    std::shared_ptr<const Run> run = runner.run(next.test);
    if (run->state != Run::State::Finished || hasFailedCommand(*run))
      return false;
    analysis = next.evaluate(run);
    file = std::move(next);
    revision.advance(edits, text);
    return true;
  }

  void repairChecks(Runner &runner, const std::optional<CauseFilter> &only) {
    for (int pass = 0; pass < maxPasses; ++pass) {
      std::optional<std::vector<bool>> calls = repairableCalls(file.joined, file.report);
      std::vector<TextEdit> edits =
          calls ? repair(analysis, {.calls = std::move(*calls), .only = only})
                : std::vector<TextEdit>();
      if (edits.empty() || !apply(edits, runner))
        break;
    }
  }
};

/// Takes all of the script's text or none, as a part would not be what the script writes. Throws if
/// the script fails.
void regenerate(Version &version, const std::string &script, Runner &runner,
                const FixOptions &options, std::vector<std::string> &warnings) {
  std::string_view name = baseName(script);
  Text text(runner.regenerate(version.file.test, script));
  std::vector<TextEdit> edits = editsBetween(*version.file.test.text, text);
  ClassifiedEdits classified(version.analysis, edits);
  if (std::vector<EditCause> causes = causesOf(classified.changes);
      options.only && !options.only->accepts(causes)) {
    auto isAccepted = [&](const EditCause &cause) { return options.only->accepts(cause); };
    if (std::ranges::any_of(causes, isAccepted))
      warnings.push_back(fmt::format("not fixed, as {} makes edits of other causes too, such as {}",
                                     name, std::ranges::find_if_not(causes, isAccepted)->id()));
    return;
  }
  std::vector<std::string> lost = functionsLosingChecks(version.analysis, classified.after);
  if (!edits.empty() && !version.apply(edits, runner))
    throw std::runtime_error(fmt::format("the text of {} does not run", name));
  for (const std::string &function : lost)
    warnings.push_back(fmt::format("{} drops the checks of {}", name, quote(function)));

  // What still fails may be written by hand. It is, if the script leaves our edits alone.
  Version repaired = version;
  repaired.repairChecks(runner, options.only);
  if (repaired.file.test.text != version.file.test.text &&
      runner.regenerate(repaired.file.test, script) == repaired.file.test.text->bytes())
    version = std::move(repaired);
}

FixReport summarise(const Analysis &original, const Version &version) {
  const Revision &revision = version.revision;
  FixReport fix{.updateScript = std::string(updateScriptOf(revision.original()).value_or("")),
                .errorsLeft = errorsOf(version.file)};
  for (EditExample &error : fix.errorsLeft)
    error.line = revision.placeOf(error.line - 1) + 1;
  fix.count(revision);
  for (const auto &[before, after, causes] : ClassifiedEdits(original, revision.edits()).changes) {
    fix.classes[static_cast<size_t>(classOf(causes))] += !causes.empty();
    for (const EditCause &cause : causes)
      fix.causes[cause].push_back({version.file.name, before.begin + 1,
                                   std::string(bytesOf(revision.original(), before)),
                                   std::string(bytesOf(*revision.current(), after))});
  }
  return fix;
}

void conclude(FileReport &file, const Analysis &analysis, Version &version,
              const FixOptions &options) {
  FixReport fix = summarise(analysis, version);
  if (options.previews) {
    fix.diff = unifiedDiff(file.name, version.revision);
  } else {
    saveUserFile(file.test.path, file.test.text->bytes(), version.file.test.text->bytes());
    version.file.fixWarnings = std::move(file.fixWarnings);
    file = std::move(version.file);
  }
  file.fix = std::move(fix);
}

class DiffReporter : public Reporter {
public:
  void add(const FileReport &file) override {
    size_t left = file.fix ? file.fix->errorsLeft.size() : errorsOf(file).size();
    if (file.fix) {
      print(file.fix->diff);
      complain(fmt::format("{}: {}", file.name, describe(*file.fix)));
    }
    if (left > 0)
      complain(fmt::format("{}: {} cannot be fixed", file.name, counted(left, "error")));
  }
};

} // namespace

void fixChecks(FileReport &file, const Analysis &analysis, Runner &runner,
               const FixOptions &options) {
  if (!repairableCalls(file.joined, file.report))
    return;
  Version version{file, analysis, Revision(file.test.text)};
  std::string script = findUpdateScript(file.test);
  try {
    if (!script.empty())
      regenerate(version, script, runner, options, file.fixWarnings);
  } catch (const std::runtime_error &error) {
    file.fixWarnings.emplace_back(error.what());
    script.clear();
  }
  if (script.empty())
    version.repairChecks(runner, options.only);
  if (options.explainsRest)
    for (auto &[line, causes] : causesOfFailures(version.analysis))
      file.causesLeft[version.revision.placeOf(line) + 1] = std::move(causes);
  if (version.revision.changes().empty())
    return;

  conclude(file, analysis, version, options);
  file.fix->regenerated = !script.empty();
}

bool editIfPassing(FileReport &file, Analysis &analysis, std::span<const TextEdit> edits,
                   Runner &runner, const FixOptions &options) {
  Version version{file, analysis, Revision(file.test.text)};
  if (edits.empty() || !version.apply(edits, runner) ||
      version.file.report.verdict != Verdict::Pass)
    return false;
  conclude(file, analysis, version, options);
  if (!options.previews)
    analysis = std::move(version.analysis);
  return true;
}

std::string describe(const FixReport &fix) {
  std::string text;
  for (auto [count, verb] :
       {std::pair(fix.changed, "changed"), {fix.added, "added"}, {fix.dropped, "dropped"}})
    if (count > 0)
      text += text.empty() ? fmt::format("{} {}", counted(count, "line"), verb)
                           : fmt::format(", {} {}", count, verb);
  if (fix.woken > 0)
    text += fmt::format("; {} woken", counted(fix.woken, "dead line"));
  if (fix.untried)
    text += "; not tried, as the test cannot be run here";
  if (fix.regenerated)
    text += fmt::format(" by {}", fix.updateScript);
  else if (!fix.updateScript.empty())
    text +=
        fmt::format("; the checks are generated, and {} would write them anew", fix.updateScript);
  return text;
}

std::unique_ptr<Reporter> makeDiffReporter() { return std::make_unique<DiffReporter>(); }

} // namespace filecheck
