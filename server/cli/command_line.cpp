#include "server/cli/commands.h"

#include "server/cli/console.h"
#include "server/lsp/serve.h"
#include "server/run/system/files.h"
#include "server/run/system/log.h"

#include <CLI/CLI.hpp>

namespace filecheck {
namespace {

void addToolOptions(CLI::App &command, Settings &settings) {
  command
      .add_option("--tool-path", settings.toolPaths, "Look for tools in DIR first; may be repeated")
      ->option_text("DIR")
      ->allow_extra_args(false)
      ->transform(absolutePath);
  command
      .add_option("--build-dir", settings.buildDir,
                  "The build that has the suite's lit config and tools")
      ->option_text("DIR")
      ->transform(absolutePath);
}

void addLogOption(CLI::App &command) {
  auto set = [](const std::string &level) {
    setLogLevel(level == "verbose" ? LogLevel::Verbose : LogLevel::Error);
  };
  command
      .add_option_function<std::string>("--log-level", set,
                                        "error, or verbose: also what ran, why and for how long")
      ->option_text("LEVEL")
      ->check(CLI::IsMember({"error", "verbose"}));
}

void addReportOptions(CLI::App &command, CheckOptions &options) {
  auto *json = command.add_flag_callback(
      "--json", [&] { options.format = Format::Json; }, "Print one line of JSON for each file");
  command
      .add_flag_callback(
          "--sarif", [&] { options.format = Format::Sarif; }, "Print a SARIF 2.1.0 log")
      ->excludes(json);
  command.add_option("-j,--jobs", options.jobs, "Work on N tests at a time (default: the cores)")
      ->option_text("N")
      ->check(CLI::Range(1, 1024));
  command
      .add_option("--changed", options.changedSince,
                  "Only the files and findings of the patch since the git revision REV")
      ->option_text("REV");
  command.add_option("PATH", options.paths, "Tests, or folders of tests")->option_text("...");
  command.callback([&] {
    if (options.paths.empty() && !options.changedSince)
      throw CLI::RequiredError("PATH");
  });
}

void addLintFixOptions(CLI::App &lint, CheckOptions &options) {
  auto *fix = lint.add_flag("--fix", options.fixes,
                            "Make the fixes that are no guesses, and run the tests to try them");
  lint.add_flag("--diff", options.fix.previews, "Print the fixes as a diff, and write nothing")
      ->needs(fix);
  lint.add_flag("--delete-dead", options.fix.deletesDead,
                "Also delete the lines of prefixes that no RUN line enables")
      ->needs(fix);
  addToolOptions(lint, options.settings);
}

void addFixOptions(CLI::App &check, CheckOptions &options) {
  auto *fix = check.add_flag("--fix", options.fixes, "Update failing checks from the output");
  check.add_flag("--diff", options.fix.previews, "Print the fixes as a diff, and write nothing")
      ->needs(fix);
  auto setOnly = [&](const std::vector<std::string> &names) {
    options.fix.only = CauseFilter{{names.begin(), names.end()}};
  };
  auto *only =
      check
          .add_option_function<std::vector<std::string>>(
              "--only", setOnly, "Fix only these causes or classes: renamed, added, changed")
          ->option_text("LIST")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->check([](const std::string &name) {
            return CauseFilter::isValidName(name)
                       ? ""
                       : "`" + name + "` is not renamed, added, changed or an id from --causes";
          })
          ->needs(fix);
  check.add_flag("--interactive", options.asks, "Ask which causes to fix")
      ->needs(fix)
      ->excludes(only);
  check.add_flag("--causes", options.listsCauses, "Group the failures by cause, largest first")
      ->excludes(fix)
      ->excludes("--sarif");
}

void addReviewOptions(CLI::App &review, CheckOptions &options) {
  auto *fix =
      review.add_flag("--fix", options.fixes, "Tighten the checks where a finding has a fix");
  review.add_flag("--diff", options.fix.previews, "Print the fixes as a diff, and write nothing")
      ->needs(fix);
  review
      .add_option("--against", options.against,
                  "A build or tool folder without the patch: report what passes there too")
      ->option_text("DIR")
      ->check(CLI::ExistingDirectory)
      ->transform(absolutePath);
}

} // namespace

int runCommandLine(int argc, char **argv) {
  CLI::App app("A language server for FileCheck tests. Without a command, it serves an editor.",
               "filecheck-lsp");
  app.set_version_flag("--version", "filecheck-lsp " FILECHECK_VERSION,
                       "Print the version and exit");
  app.add_flag("--stdio")->description("Serve on standard input and output (the default)");
  // VS Code's client library adds this. The same id comes again in `initialize`.
  app.add_option("--clientProcessId")->group("");
  addLogOption(app);
  app.require_subcommand(0, 1);

  CheckOptions options;
  CLI::App *check = app.add_subcommand("check", "Run tests, and print the editor's diagnostics");
  addReportOptions(*check, options);
  addToolOptions(*check, options.settings);
  addLogOption(*check);
  addFixOptions(*check, options);

  CLI::App *review = app.add_subcommand("review", "Run tests, and report the bugs they would miss");
  addReportOptions(*review, options);
  addToolOptions(*review, options.settings);
  addLogOption(*review);
  addReviewOptions(*review, options);

  CLI::App *lint = app.add_subcommand("lint", "Print what the text alone shows");
  addReportOptions(*lint, options);
  addLintFixOptions(*lint, options);

  app.add_subcommand("match", "Match one input, with FileCheck's flags and exit statuses");

  std::string path;
  bool revoke = false;
  CLI::App *trust = app.add_subcommand("trust", "Let the editor run the tests under a folder");
  auto *folder = trust->add_option("DIR", path, "Without it, the trusted folders are listed");
  trust->add_flag("--revoke", revoke, "Take the trust back")->needs(folder);

  CLI::App *doctor = app.add_subcommand("doctor", "Show how a test would run, and what is missing");
  doctor->add_option("FILE", path, "A test")->required();
  addToolOptions(*doctor, options.settings);

  try {
    app.parse(argc, argv);
    options.runs = check->parsed() || review->parsed();
    options.reviews = review->parsed();
    if (options.runs || lint->parsed())
      return runCheck(options);
    if (trust->parsed())
      return *folder ? runTrust(path, revoke) : listTrust();
    return doctor->parsed() ? runDoctor(path, options.settings) : serve();
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? exit_status::success : exit_status::trouble;
  } catch (const std::exception &error) {
    complain(error.what());
    return exit_status::trouble;
  }
}

} // namespace filecheck
