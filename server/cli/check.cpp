#include "server/cli/check.h"

#include "server/cli/command_line.h"
#include "server/cli/console.h"
#include "server/cli/fix.h"
#include "server/cli/test_files.h"
#include "server/run/runner/runner.h"
#include "server/run/system/files.h"
#include "server/run/system/limits.h"

#include <algorithm>
#include <atomic>
#include <fmt/format.h>
#include <future>
#include <map>
#include <set>
#include <thread>

namespace filecheck {
namespace {

/// Tests are read in batches: lit is asked once for each, and memory stays bounded.
constexpr size_t batchFiles = 2048;
constexpr size_t batchBytes = 128 * limits::megabyte;

class CheckCommand {
public:
  explicit CheckCommand(CheckOptions options)
      : options_(std::move(options)), files_(findTestFiles(options_.paths)), runner_(options_.jobs),
        reporter_(options_.previews && options_.format == Format::Text
                      ? makeDiffReporter()
                      : makeReporter(options_.format, options_.runs)) {}

  int run() {
    while (unread_ < files_.size())
      checkBatch();
    progress_.hide();
    if (reported_ == 0 && status_ == exit_status::success && options_.runs)
      fail("no test was found");
    reporter_->finish();
    return status_;
  }

private:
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
      Test test = openTest(absolutePath(file.name), std::make_shared<Text>(std::move(bytes)),
                           options_.settings);
      bool wanted = options_.runs ? test.runsItself() && test.runnable() && !isManual(test.path)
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

  void checkBatch() {
    std::vector<Test> tests;
    std::vector<size_t> places; // In `files_`.
    for (size_t bytes = 0;
         unread_ < files_.size() && tests.size() < batchFiles && bytes < batchBytes; ++unread_) {
      if (std::optional<Test> test = open(files_[unread_])) {
        bytes += test->text->size();
        tests.push_back(std::move(*test));
        places.push_back(unread_);
      }
    }
    std::vector<bool> areTests =
        options_.runs ? runner_.prepare(tests) : std::vector(tests.size(), true);
    total_ += tests.size();

    // Results are printed in the order of the files, each as soon as those before it are done.
    std::map<size_t, std::optional<FileReport>> finished;
    size_t printed = 0;
    std::atomic<size_t> next = 0;
    auto work = [&] {
      for (size_t at = 0; (at = next++) < tests.size();) {
        const TestFile &file = files_[places[at]];
        auto report =
            file.named || areTests[at] ? examine(file, std::move(tests[at])) : std::nullopt;
        std::scoped_lock lock(mutex_);
        failed_ += report && hasFindings(*report);
        finished.emplace(at, std::move(report));
        for (; finished.contains(printed); finished.erase(printed++))
          if (finished[printed])
            show(*finished[printed]);
        progress_.show(++done_, total_ + files_.size() - unread_, failed_);
      }
    };
    std::vector<std::future<void>> workers(std::min<size_t>(options_.jobs, tests.size()));
    for (std::future<void> &worker : workers)
      worker = std::async(std::launch::async, work);
    for (std::future<void> &worker : workers)
      worker.get();
  }

  std::optional<FileReport> examine(const TestFile &file, Test test) {
    FileReport result{file.name, std::move(test)};
    std::shared_ptr<const Run> run;
    if (options_.runs && result.test.runnable())
      run = runner_.run(result.test);
    Analysis analysis = result.evaluate(run);
    if (options_.fixes)
      fix(result, std::move(analysis));
    if (options_.runs && !result.test.runnable()) {
      result.report.verdict = Verdict::Unresolved;
      result.report.diagnostics.insert(
          result.report.diagnostics.begin(),
          {result.test.text->lineRange(0), Severity::Error, "no-run-line",
           "the file has no RUN line, no test beside it checks against it, and the "
           "`commands` setting names no command for it"});
    } else if (run && run->state == Run::State::Refused) {
      result.report.diagnostics.insert(
          result.report.diagnostics.begin(),
          {result.test.text->lineRange(0), Severity::Error, "run-error",
           "not run: it depends on a file that another user put in a shared folder"});
    }
    if (!file.named && result.test.runFiles.empty() && result.report.diagnostics.empty() &&
        !result.fix)
      return std::nullopt;
    return result;
  }

  void fix(FileReport &file, Analysis analysis) {
    try {
      fixChecks(file, std::move(analysis), runner_, options_.previews);
    } catch (const std::runtime_error &error) {
      std::scoped_lock lock(mutex_);
      fail(error.what());
    }
  }

  bool hasFindings(const FileReport &file) const {
    Severity mildest = options_.runs ? Severity::Error : Severity::Warning;
    Verdict verdict = file.report.verdict;
    return verdict == Verdict::Fail || verdict == Verdict::Unresolved ||
           std::ranges::any_of(file.report.diagnostics,
                               [&](const Diagnostic &d) { return d.severity <= mildest; });
  }

  void show(const FileReport &file) {
    progress_.hide();
    if (file.joined.run)
      for (const std::string &notice : file.joined.run->notices)
        if (notices_.insert(notice).second)
          complain(notice);
    reporter_->add(file);
    ++reported_;
    if (hasFindings(file))
      status_ = std::max(status_, exit_status::findings);
  }

  CheckOptions options_;
  std::vector<TestFile> files_;
  Runner runner_;
  std::unique_ptr<Reporter> reporter_;
  std::mutex mutex_; ///< Guards what follows, and the reporter.
  ProgressBar progress_;
  std::set<std::string> notices_;
  size_t unread_ = 0, total_ = 0, done_ = 0, failed_ = 0, reported_ = 0;
  int status_ = exit_status::success;
};

} // namespace

int runCheck(CheckOptions options) {
  options.settings.trustsEverything = options.runs;
  if (options.jobs == 0)
    options.jobs = std::max(1U, std::thread::hardware_concurrency());
  return CheckCommand(std::move(options)).run();
}

} // namespace filecheck
