#include "core/script/paths.h"
#include "server/run/plan/lit_pool.h"
#include "tests/run/project.h"

#include <csignal>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>
#include <thread>

namespace filecheck {
namespace {

class UnderLit : public Project {
protected:
  /// Each load of the config adds a byte to `loads`.
  void configure(std::string_view more = {}) {
    write("lit.cfg.py", fmt::format("import lit.formats, os\n"
                                    "config.test_format = lit.formats.ShTest()\n"
                                    "open('{}/loads', 'a').write('x')\n{}",
                                    root, more));
  }

  size_t loads() const { return readFile(root + "/loads", limits::megabyte).size(); }
};

TEST_F(UnderLit, AConfigIsLoadedOnceUntilItChanges) {
  configure();
  for (const char *name : {"a.test", "b.test", "sub/c.test"})
    EXPECT_EQ(outputOf(*runner->run(open(name, "RUN: echo a | FileCheck %s\n"))), "a\n");
  EXPECT_EQ(loads(), 1U);
  write("lit.local.cfg", "config.substitutions.append(('%word', 'b'))");
  EXPECT_EQ(outputOf(*runner->run(open("new/d.test", "RUN: echo %word | FileCheck %s\n"))), "b\n");
  EXPECT_EQ(loads(), 2U);
}

TEST_F(UnderLit, AFailedLoadOutlastsNeitherAReloadNorARestart) {
  configure(fmt::format("assert os.path.exists('{}/built')", root));
  auto test = open("a.test", "RUN: true\n");
  EXPECT_EQ(runner->run(test)->problems.at(0).code, "bad-config");
  EXPECT_FALSE(Runner().cached(test)->fresh());
  write("built", "");
  EXPECT_EQ(runner->run(test, {.reload = true})->state, Run::State::Finished);
}

TEST_F(UnderLit, AToolThatAConfigMissedMayYetArrive) {
  makeFolders(root + "/bin");
  configure("import shutil\nconfig.unsupported = not shutil.which('late-tool')");
  auto test = open("a.test", "RUN: true\n");
  auto run = runner->run(test);
  EXPECT_EQ(run->state, Run::State::Unsupported);
  write("bin/late-tool", "", 0700);
  EXPECT_FALSE(run->fresh());
  EXPECT_EQ(runner->run(test)->state, Run::State::Finished);
}

TEST_F(UnderLit, AToolThatAConfigCouldNotStartMayYetArrive) {
  configure("import subprocess\nsubprocess.run('late-tool')");
  auto run = runner->run(open("a.test", "RUN: true\n"));
  EXPECT_EQ(run->state, Run::State::Unresolved);
  EXPECT_TRUE(run->fresh());
  write("bin/late-tool", "#!/bin/sh\n", 0700);
  EXPECT_FALSE(run->fresh());
}

TEST_F(UnderLit, AConfigIsLoadedAgainIfItsToolWasBeingWritten) {
  write("bin/tool", "#!/bin/sh\necho '#!/bin/sh' > \"$0\"; exit 1\n", 0700);
  configure("import subprocess\nsubprocess.check_call('tool')");
  EXPECT_EQ(runner->run(open("a.test", "RUN: true\n"))->state, Run::State::Finished);
  EXPECT_EQ(loads(), 2U);
}

TEST_F(UnderLit, AFormatsOwnKeywordCountsOnlyOnceSaved) {
  configure(R"(import lit.TestRunner as runner
class Words(lit.formats.ShTest):
    def execute(self, test, lit_config):
        parser = runner.IntegratedTestKeywordParser("WORD:", runner.ParserKind.LIST)
        runner.parseIntegratedTestScript(test, [parser])
        test.config.substitutions.append(("%word", parser.getValue()[0]))
        return super().execute(test, lit_config)
config.test_format = Words())");
  std::string typed = "\nWORD: typed\nRUN: echo %word | FileCheck %s\n";
  auto run = runner->run(edit(open("a.test", "WORD: saved\nRUN: false\n"), typed));
  EXPECT_EQ(outputOf(*run), "saved\n");
  auto saved = open("a.test", typed);
  EXPECT_FALSE(run->fresh());
  EXPECT_EQ(outputOf(*runner->run(saved)), "typed\n");
}

TEST_F(UnderLit, AShellServesTheNextRunAndKeepsNothingOfTheLast) {
  configure();
  std::string pipe = root + "/pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  Descriptor reader(::open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  std::string report = "RUN: sh -c 'echo $PPID $LEFT; ls | grep -x usr; true' | FileCheck %s\n";
  auto first = runner->run(open("a.test", report + "RUN: cd /\nRUN: export LEFT=1\n"
                                                   "RUN: sh -c 'exec > %S/pipe 2>&1; sleep 99 &'"));
  ASSERT_TRUE(first->problems.empty()) << first->problems[0].message;
  pollfd writerEnded{reader.get(), POLLIN};
  EXPECT_EQ(::poll(&writerEnded, 1, 60'000), 1);
  EXPECT_EQ(outputOf(*runner->run(open("new/b.test", report))), outputOf(*first));

  ASSERT_EQ(::kill(std::stoi(outputOf(*first)), SIGKILL), 0);
  EXPECT_NE(outputOf(*runner->run(open("c.test", report))), outputOf(*first));
}

TEST_F(UnderLit, ALitWhoseFolderIsRemovedIsReplaced) {
  configure("open(os.path.dirname(__file__) + '/folder', 'w').write(os.getcwd())");
  auto test = open("a.test", "RUN: true\n");
  runner->run(test);
  std::string folder = readFile(root + "/folder", limits::megabyte);
  ASSERT_EQ(folderOf(folder), folderOf(folderOf(root)));
  removeTree(folder);
  EXPECT_EQ(runner->run(test)->state, Run::State::Finished);
}

TEST_F(UnderLit, AnIdleLitEnds) {
  LitPool pool(std::chrono::milliseconds(1));
  std::string path = toolSearchPath(client, {});
  std::weak_ptr<Lit> lit = pool.get({.lit = findLit({}, path).value(), .searchPath = path});
  auto deadline = LitPool::Clock::now() + std::chrono::minutes(1);
  while (!lit.expired() && LitPool::Clock::now() < deadline)
    std::this_thread::yield();
  EXPECT_TRUE(lit.expired());
}

} // namespace
} // namespace filecheck
