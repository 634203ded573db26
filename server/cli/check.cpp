#include "server/cli/commands.h"

#include "core/text/substrings.h"
#include "server/cli/causes.h"
#include "server/cli/console.h"
#include "server/cli/lint_fix.h"
#include "server/cli/patch.h"
#include "server/cli/reporter.h"
#include "server/cli/review.h"
#include "server/run/runner/logged_run.h"
#include "server/run/runner/test_queue.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"
#include "server/run/test/run_files.h"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <set>
#include <thread>

namespace filecheck {
namespace {

/// Whether it is a Python program that shows RUN lines of another language in its help.
bool onlyQuotesRunLines(const Test &test) {
  return test.path.ends_with(".py") &&
         std::ranges::all_of(test.script->lines, [&](const ScriptLine &line) {
           return line.keyword != Keyword::Run ||
                  startsWithAny(trim(test.text->line(line.start.line)), {"//", ";"});
         });
}

class CheckCommand {
public:
  CheckCommand(CheckOptions options, Runner &runner)
      : options_(std::move(options)), runner_(runner),
        reporter_(options_.fix.previews && options_.format == Format::Text
                      ? makeDiffReporter()
                      : makeReporter(options_.format, options_.runs)) {}

  const std::vector<std::string> &failedFiles() const { return failedFiles_; }
  const CauseTable &causes() const { return causes_; }

  int run() {
    TestQueue queue{options_.paths, options_.jobs, options_.runs ? &runner_ : nullptr,
                    options_.fixes};
    if (options_.changedSince)
      queue.only = &patch_.emplace(*options_.changedSince, options_.paths).files();
    queue.open = std::bind_front(&CheckCommand::open, this);
    queue.work = std::bind_front(&CheckCommand::examine, this);
    queue.drain([this](size_t done, size_t total) { progress_.show(done, total, failed_); });
    progress_.hide();
    if (reported_ == 0 && status_ == exit_status::success && options_.runs && !patch_)
      fail("no test was found");
    finish();
    return status_;
  }

private:
  void finish() {
    if (options_.asks && !failedFiles_.empty())
      return;
    if (options_.listsCauses && options_.format == Format::Json)
      return printCausesAsJson(causes_);
    if (options_.listsCauses) {
      std::string text = causes_.describeAll();
      return print(text.empty() ? "Nothing fails.\n" : text);
    }
    reporter_->finish();
    if (options_.format == Format::Text)
      print(causes_.describeLostClaims(), options_.fix.previews ? stderr : stdout);
  }

  void fail(std::string_view message) {
    progress_.hide();
    complain(message);
    status_ = exit_status::trouble;
  }

  std::optional<Test> open(const TestFile &file) {
    if (file.input && options_.runs)
      return std::nullopt;
    try {
      std::string bytes = readFile(file.name, limits::testFile);
      Test test = openAlone(absolutePath(file.name), std::make_shared<Text>(std::move(bytes)),
                            options_.settings);
      if (!options_.runs && test.runsItself() &&
          (onlyQuotesRunLines(test) || (!file.named && isManual(test.path))))
        return std::nullopt;
      if (file.named || !options_.runs || patch_)
        test = withRunFiles(std::move(test), finder_);
      bool wanted = options_.runs
                        ? (test.runsItself() || patch_) && test.runnable() && !isManual(test.path)
                        : !file.input || (!test.runFiles.empty() && !test.runsItself());
      return file.named || wanted ? std::optional(std::move(test)) : std::nullopt;
    } catch (const std::runtime_error &error) {
      if (file.named)
        fail(error.what());
      else
        complain(fmt::format("skipped: {}", error.what()));
      return std::nullopt;
    }
  }

  TestQueue::Delivery examine(const TestFile &file, Test test) {
    FileReport result{file.name, std::move(test)};
    auto run = options_.runs && result.test.runnable()
                   ? loggedRun(runner_, result.test, "it is to be checked")
                   : nullptr;
    Analysis analysis = result.evaluate(run);
    std::string trouble;
    try {
      if (options_.reviews)
        reviewPatchOf(result, analysis);
      else if (options_.fixes && options_.runs)
        fixChecks(result, analysis, runner_, options_.fix);
      narrow(result);
      if (options_.fixes && !options_.runs)
        fixLintsOf(result);
    } catch (const std::runtime_error &error) {
      trouble = error.what();
    }
    auto blame = [&](const char *code, const char *message) {
      std::vector<Diagnostic> &all = result.report.diagnostics;
      all.insert(all.begin(), {result.test.text->lineRange(0), Severity::Error, code, message});
    };
    if (options_.runs && !result.test.runnable()) {
      result.report.verdict = Verdict::Unresolved;
      blame("no-run-line", "the file has no RUN line, no test beside it checks against it, and the "
                           "`commands` setting names no command for it");
    } else if (run && run->state == Run::State::Refused) {
      blame("run-error", "not run: it depends on a file that another user put in a shared folder");
    }
    if (!file.named && result.test.runFiles.empty() && result.report.diagnostics.empty() &&
        !result.fix)
      return [] {};
    failed_ += hasFindings(result);
    return [this, result = std::move(result), trouble] { show(result, trouble); };
  }

  void narrow(FileReport &file) const {
    if (patch_)
      patch_->narrow(file);
  }

  /// What is not the patch's must not be fixed, nor take the place of a finding that is.
  void reviewPatchOf(FileReport &file, const Analysis &analysis) {
    narrow(file);
    reviewFile(file, analysis, runner_,
               {options_.against, patch_ ? patch_->interestIn(file) : nullptr},
               options_.fixes ? &options_.fix : nullptr);
  }

  void fixLintsOf(FileReport &file) {
    std::vector<Diagnostic> refused = fixLints(file, runner_, options_.fix);
    if (file.fix && !options_.fix.previews)
      narrow(file);
    for (const Diagnostic &left : refused) {
      if (options_.fix.previews)
        file.fixWarnings.push_back(
            fmt::format("line {}: {}", left.range.start.line + 1, left.message));
      for (Diagnostic &diagnostic : file.report.diagnostics)
        if (diagnostic.range == left.range && diagnostic.code == left.code)
          diagnostic.message = left.message;
    }
  }

  bool hasFindings(const FileReport &file) const {
    Severity mildest = options_.runs && !options_.reviews ? Severity::Error : Severity::Warning;
    Verdict verdict = file.report.verdict;
    return verdict == Verdict::Fail || verdict == Verdict::Unresolved ||
           std::ranges::any_of(file.report.diagnostics,
                               [&](const Diagnostic &d) { return d.severity <= mildest; });
  }

  void show(const FileReport &file, const std::string &trouble) {
    progress_.hide();
    if (!trouble.empty())
      fail(trouble);
    if (file.joined.run)
      for (const std::string &notice : file.joined.run->notices)
        if (notices_.insert(notice).second)
          complain(notice);
    for (const std::string &warning : file.fixWarnings)
      complain(fmt::format("{}: warning: {}", file.name, warning));
    if (options_.fixes && options_.runs && !options_.reviews)
      causes_.add(file);
    if (!options_.listsCauses)
      reporter_->add(file);
    ++reported_;
    if (hasFindings(file)) {
      status_ = std::max(status_, exit_status::findings);
      failedFiles_.push_back(file.name);
    }
  }

  CheckOptions options_;
  Runner &runner_;
  std::optional<GitPatch> patch_;
  CauseTable causes_;
  std::vector<std::string> failedFiles_;
  RunFileFinder finder_;
  std::unique_ptr<Reporter> reporter_;
  ProgressBar progress_;
  std::set<std::string> notices_;
  std::atomic<size_t> failed_ = 0, reported_ = 0;
  int status_ = exit_status::success;
};

} // namespace

int runCheck(CheckOptions options) {
  options.settings.trustsEverything = options.runs || options.fixes;
  if (options.paths.empty())
    options.paths = {"."};
  if (options.jobs == 0)
    options.jobs = std::max(1U, std::thread::hardware_concurrency());
  Runner runner(options.jobs);
  CheckOptions survey = options;
  survey.fixes = survey.fix.previews = survey.fix.explainsRest = survey.listsCauses = true;
  if (!options.asks)
    return CheckCommand(options.listsCauses ? survey : options, runner).run();

  CheckCommand surveyed(survey, runner);
  if (int status = surveyed.run(); surveyed.failedFiles().empty())
    return status;
  options.asks = false;
  options.fix.only = askForCauses(surveyed.causes());
  options.paths = surveyed.failedFiles();
  return CheckCommand(options, runner).run();
}

} // namespace filecheck
