#include "server/run/execute/slots.h"
#include "server/run/result/join.h"
#include "server/run/test/consent.h"
#include "tests/run/project.h"

#include <thread>

namespace filecheck {
namespace {

using Running = Project;
using State = Run::State;

TEST_F(Running, UnsavedTextIsACopyUnderItsOwnName) {
  write("sub/Inputs/input", "input\n");
  write("above", "above\n");
  std::string script =
      "RUN: (echo %s; tail -1 %s; cat %S/Inputs/input %S/../above) | FileCheck %s\n";
  auto test = edit(open("sub/a.test", script + "saved\n"), script + "typed\n");
  EXPECT_EQ(outputOf(*runner->run(test)), test.path + "\ntyped\ninput\nabove\n");
  EXPECT_EQ(readFile(test.path, limits::testFile), script + "saved\n");
  EXPECT_THAT(listFolder(root + "/sub"), testing::ElementsAre("Inputs", "a.test"));
}

TEST_F(Running, AnUnsavedCheckFileReachesTheTestsThatUseIt) {
  write("a.test", "RUN: cp %S/b.inc %t\nRUN: head -1 %t | FileCheck %t --check-prefix=A\n");
  auto test = edit(open("b.inc", "saved\nA: x\n"), "typed\nA: x\n");
  auto run = runner->run(test);
  EXPECT_EQ(outputOf(*run), "typed\n");
  Call call = joinCalls(test, run).calls.at(0);
  EXPECT_EQ(call.locate(call.flags().prefixes[0]),
            (Location{onLine(1, {46, 47}), root + "/a.test"}));
}

TEST_F(Running, NoticesWhatItDependsOn) {
  write("bin/tool", "#!/bin/sh\necho a\n", 0700);
  write("direct.h", "#include <nested.h>\n");
  write("include/nested.h", "");
  auto test =
      open("a.c", "// RUN: tool -I %S/include %S/input | FileCheck %s\n#include \"direct.h\"\n");
  for (const char *name : {"direct.h", "include/nested.h", "input", "bin/tool"}) {
    auto run = runner->run(test);
    write("unrelated", name);
    EXPECT_TRUE(run->fresh()) << name;
    write(name, tryReadFile(root + '/' + name, limits::testFile).value_or("") + "\n", 0700);
    EXPECT_FALSE(run->fresh()) << name;
  }
}

TEST_F(Running, GuessesInputsThatAreNamedIndirectly) {
  for (const char *name : {"one/a.h", "two/a.h", "data/x.in", "many/z"})
    write(name, "");
  for (int number = 0; number < 250; ++number)
    write("many/" + std::to_string(number), "");
  write("next/a.h", "#include_next <a.h>\n");
  write("module/module.modulemap", "module M { header \"../one/a.h\" }\n");
  for (auto [text, input] : std::initializer_list<std::pair<const char *, const char *>>{
           {"RUN: true -internal-isystem %S/one\n#include <a.h>\n", "one/a.h"},
           {"RUN: true -I %S/one\nRUN: true -I%S/two\n#include <a.h>\n", "two/a.h"},
           {"RUN: true -I %S/next -I %S/two\n#include \"next/a.h\"\n", "two/a.h"},
           {"RUN: true\n#define H \"one/a.h\"\n#include H\n", "one/a.h"},
           {"RUN: true '-DH=\"one/a.h\"'\n#include H\n", "one/a.h"},
           {"RUN: true -I %S/module\n@import M;\n", "one/a.h"},
           {"RUN: true %S/data/*.in\n", "data/x.in"},
           {"RUN: cd %S/data\nRUN: true x.in\n", "data/x.in"},
           {"RUN: true if=%S/data/x.in,y\n", "data/x.in"},
           {"RUN: true %S/many\n", "many/z"}}) {
    auto run = runner->run(open("a.c", text));
    EXPECT_TRUE(run->fresh()) << text;
    std::string path = resolvePath(root, input);
    writeFile(path, readFile(path, limits::testFile) + "\n");
    EXPECT_FALSE(run->fresh()) << text;
  }
}

TEST_F(Running, NoticesALibraryThatIsOverwrittenInPlace) {
  write("lib/f.c", "int f(void) { return 0; }");
  write("bin/main.c", "int f(void); int main(void) { return f(); }");
  auto built = runner->run(open("build.test", R"(RUN: cd %S && cc -shared lib/f.c -o lib/libf.so
RUN: cc bin/main.c -o bin/tool -Llib -lf '-Wl,-rpath,$ORIGIN/../lib')"));
  ASSERT_TRUE(built->problems.empty()) << built->problems[0].message;
  auto run = runner->run(open("a.test", "RUN: tool\n"));
  EXPECT_TRUE(run->fresh());
  writeFile(root + "/lib/libf.so", "");
  EXPECT_FALSE(run->fresh());
}

TEST_F(Running, IsNotOutdatedByWhatItWritesItself) {
  EXPECT_TRUE(runner->run(open("a.test", "RUN: touch %S/marker\nRUN: echo >> %S/log\n"))->fresh());
}

TEST_F(Running, AnInputThatChangesMeanwhileOutdatesItButNotForEver) {
  write("bin/append", "#!/bin/sh\necho >> $1\n", 0700);
  write("input", "");
  auto test = open("a.test", "RUN: append %S/input\n");
  auto first = runner->run(test);
  EXPECT_FALSE(first->fresh());
  EXPECT_TRUE(runner->run(test, {.previous = first})->fresh());
}

TEST_F(Running, AToolThatIsReplacedMeanwhileOutdatesIt) {
  write("bin/tool", "#!/bin/sh\ncp $0 $0.new && mv $0.new $0\n", 0700);
  EXPECT_FALSE(runner->run(open("a.test", "RUN: tool\n"))->fresh());
}

TEST_F(Running, KeepsTheLastGoodOutputOfAToolThatFails) {
  write("bin/tool", "#!/bin/sh\necho good\n", 0700);
  auto test = open("a.test", "RUN: tool | FileCheck %s\n");
  auto good = runner->run(test);
  write("bin/tool", "#!/bin/sh\necho partial; exit 1\n", 0700);
  JoinedCalls joined = joinCalls(test, runner->run(test, {.previous = good}));
  EXPECT_EQ(joined.outputs.at(0).output, good->calls.at(0).output);
  EXPECT_TRUE(joined.outputs[0].stale);
  EXPECT_EQ(joined.run->problems.at(0).code, "command-failed");
  EXPECT_TRUE(joined.run->fresh());
  runner.emplace();
  EXPECT_EQ(outputOf(*runner->cached(test)), "good\n");
  EXPECT_FALSE(runner->cached(test)->fresh());
}

TEST_F(Running, ReportsEachCommandAndStopsWhenAsked) {
  std::stop_source stop;
  std::string seen;
  auto onProgress = [&](const std::shared_ptr<const filecheck::Run> &partial, size_t, size_t) {
    seen = outputOf(*partial);
    stop.request_stop();
  };
  auto test = open("a.test", "RUN: echo first | FileCheck %s\nRUN: touch %S/marker\n");
  EXPECT_EQ(runner->run(test, {stop.get_token(), nullptr, onProgress})->state, State::Cancelled);
  EXPECT_EQ(seen, "first\n");
  EXPECT_FALSE(exists(root + "/marker"));
}

TEST_F(Running, RefusesAHeldScriptUntilItIsReleased) {
  auto approved = open("a.test", "RUN: true\n");
  holdScript(approved);
  auto autoSaved = open("a.test", "RUN: touch %S/marker\n");
  holdScript(autoSaved);
  EXPECT_EQ(runner->run(autoSaved)->state, State::Refused);
  EXPECT_EQ(runner->run(approved)->state, State::Finished);
  EXPECT_FALSE(exists(root + "/marker"));
  releaseScript(autoSaved);
  runner->run(autoSaved);
  EXPECT_TRUE(exists(root + "/marker"));
}

TEST_F(Running, RefusesACheckFileWhoseRunFileIsHeld) {
  holdScript(open("a.test", "RUN: echo | FileCheck %S/b.inc\n"));
  EXPECT_TRUE(mayRun(open("b.inc", "CHECK: x\n")));
  write("a.test", "RUN: touch %S/marker | FileCheck %S/b.inc\n");
  EXPECT_FALSE(mayRun(open("b.inc", "CHECK: x\n")));
}

TEST_F(Running, TheCodeOfATestThatRunsItselfNeedsConsentToo) {
  auto test = open("a.sh", "# RUN: sh %s | FileCheck %s\necho a\n# CHECK: a\n");
  EXPECT_EQ(edit(test, "# RUN: sh %s | FileCheck %s\necho a\n# CHECK: b\n").identity,
            test.identity);
  EXPECT_NE(edit(test, "# RUN: sh %s | FileCheck %s\necho b\n# CHECK: a\n").identity,
            test.identity);
}

TEST_F(Running, OrdinaryFilesAreNotTests) {
  EXPECT_FALSE(open("a.cpp", "case DRY_RUN: touch();\nputs(\"// RUN: touch x\");\n").runnable());
  EXPECT_FALSE(open("README.md", "    // RUN: touch x\n").runnable());
}

TEST_F(Running, AnEditedRunLineKeepsItsOutputAndTheFlagsOfItsEnvironment) {
  ::setenv("FILECHECK_OPTS", "-enable-var-scope", 1);
  auto test =
      open("a.test", "RUN: echo a | FileCheck %s --check-prefix=A\nRUN: echo b | FileCheck %s\n");
  auto run = runner->run(test);
  EXPECT_TRUE(joinCalls(test, run).calls.at(0).flagsConfirmed);

  JoinedCalls renamed = joinCalls(
      edit(test, "RUN: echo a | FileCheck %s --check-prefix=Z\nRUN: echo b | FileCheck %s\n"), run);
  EXPECT_TRUE(renamed.calls.at(0).flags().enables("Z"));
  EXPECT_TRUE(renamed.calls[0].flags().enableVarScope);
  EXPECT_FALSE(renamed.calls[0].flagsConfirmed);
  EXPECT_EQ(renamed.outputs[0].output, run->calls[0].output);
  EXPECT_TRUE(renamed.stale);

  JoinedCalls shortened = joinCalls(edit(test, "RUN: echo b | FileCheck %s\n"), run);
  ASSERT_EQ(shortened.outputs.size(), 1U);
  EXPECT_EQ(shortened.outputs[0].output, run->calls[1].output);
}

TEST(Slots, TheFocusedFileGoesFirst) {
  Slots slots(1);
  slots.focus("edited");
  std::vector<std::string> order;
  std::vector<std::jthread> threads;
  {
    Slots::Turn busy(slots, "busy", {});
    for (const char *path : {"other", "edited"}) {
      threads.emplace_back([&, path] {
        Slots::Turn turn(slots, path, {});
        order.emplace_back(path);
      });
      while (slots.idle() > -static_cast<int>(threads.size()))
        std::this_thread::yield();
    }
  }
  threads.clear();
  EXPECT_THAT(order, testing::ElementsAre("edited", "other"));
}

} // namespace
} // namespace filecheck
