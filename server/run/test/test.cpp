#include "server/run/test/test.h"

#include "core/script/test_setup.h"
#include "server/run/settings/known_projects.h"
#include "server/run/system/hash.h"
#include "server/run/test/copies.h"
#include "server/run/test/identity.h"
#include "server/run/test/run_files.h"
#include "server/run/test/suite_files.h"

namespace filecheck {
namespace {

void identify(Test &test) {
  Hasher hasher;
  for (const RunFile &runFile : test.runFiles)
    hasher.add(runFile.path, runFile.identity);
  // Consent to a test's script holds when another file is checked through it.
  test.identity = test.runsItself() ? test.runFiles.front().identity : hasher.value();
}

/// Follows a change of the script.
void setUp(Test &test) {
  if (!test.runsItself() || test.runFiles.front().script != test.script) {
    test.setup = nullptr;
  } else if (!test.setup) {
    std::vector<Stamp> sources = *test.sources;
    SuiteText suite = readSuiteText(test.path, *test.settings, sources);
    test.setup = std::make_shared<TestSetup>(test.path, test.script, std::move(suite),
                                             findCopies(test, sources));
    test.sources = std::make_shared<std::vector<Stamp>>(std::move(sources));
  } else if (test.setup->script != test.script) {
    test.setup =
        std::make_shared<TestSetup>(test.path, test.script, test.setup->suite, test.setup->copies);
  }
}

/// Whether the run file depends on more of the text than the script lines.
bool readsWholeText(const Test &test) {
  if (test.runsItself() && test.runFiles.front().script == test.script)
    return executesText(test.runFiles.front(), *test.text);
  return headerFormatFor(test) || commandFor(test);
}

} // namespace

bool Test::runnable() const {
  if (path.empty() || runFiles.empty())
    return false;
  if (runsItself() && runFiles.front().script != script)
    return runFiles.front().script->canRun;
  return settings->trustsEverything || !isManual(path);
}

bool isManual(std::string_view path) { return path.ends_with(".md") || path.ends_with(".rst"); }

Test openTest(std::string path, std::shared_ptr<const Text> text, const Settings &client) {
  RunFileFinder finder;
  return withRunFiles(openAlone(std::move(path), std::move(text), client), finder);
}

Test openAlone(std::string path, std::shared_ptr<const Text> text, const Settings &client) {
  Test test{path.empty() ? std::move(path) : normalPath(path), std::move(text)};
  Settings settings = loadSettings(test.path, client);
  const KnownProject &project = recognizeProject(test.path, test.text->bytes());
  settings.dialect = settings.dialect ? settings.dialect : dialectNamed(project.dialect);
  settings.hasPlainWrappers = project.hasPlainWrappers;
  test.script = std::make_shared<Script>(parseScript(*test.text, settings.hasEarlyLit()));
  test.settings = std::make_shared<Settings>(std::move(settings));
  test.sources = std::make_shared<std::vector<Stamp>>(test.settings->sources);
  if (auto own = ownRunFile(test))
    test.runFiles = {std::move(*own)};
  identify(test);
  setUp(test);
  return test;
}

Test withRunFiles(Test test, RunFileFinder &finder) {
  if (test.runsItself())
    return test;
  std::vector<Stamp> sources = test.settings->sources;
  test.runFiles = finder.find(test, sources);
  test.sources = std::make_shared<std::vector<Stamp>>(std::move(sources));
  identify(test);
  return test;
}

Test editTest(const Test &previous, std::shared_ptr<const Text> text) {
  Test test = previous;
  test.text = std::move(text);
  if (auto script = editScript(*previous.script, *previous.text, *test.text))
    test.script = std::make_shared<Script>(std::move(*script));
  else if (!readsWholeText(previous) && !readsWholeText(test))
    return test;

  if (auto own = ownRunFile(test))
    test.runFiles = {std::move(*own)};
  else if (previous.runsItself())
    test.runFiles.clear();
  identify(test);
  setUp(test);
  return test;
}

} // namespace filecheck
