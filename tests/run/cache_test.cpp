#include "server/run/cache/cache.h"
#include "server/run/cache/run_format.h"
#include "tests/run/project.h"

#include <sys/stat.h>

namespace filecheck {
namespace {

class Cache : public Project {
protected:
  static std::shared_ptr<const filecheck::Run> runWith(std::string output) {
    auto run = std::make_shared<filecheck::Run>();
    CapturedCall call{{"/a.c", 1, "cat"}, {"-v"}, 2, {"-w"}, "part"};
    call.output = std::make_shared<Output>(std::move(output));
    run->calls = {call, call};
    run->dependencies = {{"/tool", 7}};
    return run;
  }

  std::string folder = root + "/runs";
};

TEST_F(Cache, AnotherProgramReadsWhatOneStored) {
  RunCache(folder).store(1, runWith(std::string("a\0b", 3)));
  auto run = RunCache(folder).find(1);
  ASSERT_TRUE(run);
  EXPECT_EQ(outputOf(*run), std::string("a\0b", 3));
  EXPECT_EQ(run->calls[0].output, run->calls[1].output);
  EXPECT_EQ(encodeRun(*run, 1), encodeRun(*runWith(outputOf(*run)), 1));
  EXPECT_FALSE(RunCache(folder).find(2));
}

TEST_F(Cache, NoDamagedEntryIsRead) {
  std::string bytes = encodeRun(*runWith("output"), 1);
  EXPECT_TRUE(decodeRun(bytes, 1));
  EXPECT_FALSE(decodeRun(bytes, 2));
  for (size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] ^= 1;
    EXPECT_FALSE(decodeRun(flipped, 1)) << at;
    EXPECT_FALSE(decodeRun(bytes.substr(0, at), 1)) << at;
  }
}

TEST_F(Cache, IsPrivate) {
  ::mkdir(folder.c_str(), 0755);
  RunCache(folder).store(1, runWith("secret"));
  for (const std::string &path : {folder, folder + '/' + listFolder(folder).at(0)}) {
    struct stat status{};
    ASSERT_EQ(::stat(path.c_str(), &status), 0);
    EXPECT_EQ(status.st_mode & 077, 0U) << path;
  }
}

TEST_F(Cache, WorksFromMemoryWhenItCannotWrite) {
  RunCache cache(write("file", "") + "/runs");
  cache.store(1, runWith("kept"));
  EXPECT_EQ(outputOf(*cache.find(1)), "kept");
}

TEST_F(Cache, EvictsTheOldestBeyondItsLimit) {
  constexpr size_t limit = 200'000;
  RunCache cache(folder, limit);
  for (uint64_t key = 0; key < 50; ++key) {
    cache.store(key, runWith(std::string(20'000, 'x')));
    size_t total = 0;
    for (const std::string &name : listFolder(folder))
      total += readFile(folder + '/' + name, limit).size();
    ASSERT_LE(total, limit);
  }
  EXPECT_FALSE(RunCache(folder).find(0));
  EXPECT_TRUE(RunCache(folder).find(49));
}

TEST_F(Cache, IsKeyedOnCodeAndSettingsButNotOnChecks) {
  auto test = open("a.test", "RUN: echo a | FileCheck %s\ncode\nCHECK: a\n");
  EXPECT_FALSE(runner->cached(test));
  runner->run(test);
  runner.emplace();
  auto otherChecks = edit(test, "RUN: echo a | FileCheck %s\ncode\nCHECK: b\n");
  ASSERT_TRUE(runner->cached(otherChecks));
  EXPECT_TRUE(runner->cached(otherChecks)->madeFrom(*test.text));
  EXPECT_FALSE(runner->cached(otherChecks)->madeFrom(*otherChecks.text));
  EXPECT_FALSE(runner->cached(edit(test, "RUN: echo a | FileCheck %s\nother\nCHECK: a\n")));
  client.features = {"new"};
  EXPECT_FALSE(runner->cached(openTest(test.path, test.text, client)));
}

} // namespace
} // namespace filecheck
