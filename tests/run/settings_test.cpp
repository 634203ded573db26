#include "server/run/settings/trust.h"
#include "server/run/test/consent.h"
#include "tests/run/project.h"

#include <unistd.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using Configuring = Project;

TEST_F(Configuring, TheClientGoesOnTopOfTheNearestFile) {
  write(".filecheck-lsp.json", R"({"features": ["far"]})");
  write("sub/.filecheck-lsp.json", "\xEF\xBB\xBF"
                                   R"({ // A comment.
    "toolPaths": ["../tools"], "buildDir": "out", "timeoutSeconds": 5,
    "substitutions": {"%b": "file", "%a": "file"}})");
  client = parseClientSettings(R"({"toolPaths": ["mine"], "buildDir": "", "other": 1,
                                   "substitutions": {"%a": "client"}})",
                               "/workspace");
  Settings settings = loadSettings(root + "/sub/a.c", client);
  EXPECT_THAT(settings.toolPaths, ElementsAre("/workspace/mine", root + "/tools"));
  EXPECT_EQ(settings.buildDir, root + "/sub/out");
  EXPECT_EQ(settings.timeout(), 5);
  EXPECT_THAT(settings.substitutions, ElementsAre(Pair("%a", "client"), Pair("%b", "file")));
  EXPECT_TRUE(settings.features.empty());
  EXPECT_TRUE(settings.problems.empty());
}

TEST_F(Configuring, AFaultHasItsLineAndCause) {
  for (auto [json, cause] : {std::pair{"{\n\"features\" []}", "expected ':'"},
                             {"{\n\"features\": 1}", "list of strings"},
                             {"{\n\"toolPath\": []}", "not a setting"},
                             {"{\n\"timeoutSeconds\": -1}", "above zero"},
                             {"{\n\"trustedFolders\": [\"/\"]}", "no effect"}}) {
    std::string file = write(".filecheck-lsp.json", json);
    Settings settings = loadSettings(root + "/a.c", {});
    ASSERT_EQ(settings.problems.size(), 1U) << json;
    EXPECT_EQ(settings.problems[0].location.file, file);
    EXPECT_EQ(settings.problems[0].location.range.start.line, 1U);
    EXPECT_THAT(settings.problems[0].message, HasSubstr(cause));
    EXPECT_FALSE(isTrusted(root + "/a.c", settings));
  }
  write(".filecheck-lsp.json", std::string(100'000, '['));
  EXPECT_THAT(loadSettings(root + "/a.c", {}).problems.at(0).message, HasSubstr("too deeply"));
}

TEST_F(Configuring, ANewFileIsNoticed) {
  Settings settings = loadSettings(write("sub/a.c", ""), client);
  EXPECT_TRUE(unchanged(settings.sources));
  write(".filecheck-lsp.json", "{}");
  EXPECT_FALSE(unchanged(settings.sources));
}

TEST_F(Configuring, TrustEndsAtTheFoldersEdge) {
  client.trustedFolders = {root + "/in"};
  std::string inside = write("in/a.c", ""), outside = write("inn/a.c", "");
  ASSERT_EQ(::symlink(folderOf(outside).c_str(), (root + "/in/link").c_str()), 0);
  ASSERT_EQ(::symlink(inside.c_str(), (root + "/inn/link.c").c_str()), 0);
  EXPECT_TRUE(isTrusted(inside, client));
  for (const char *name :
       {"/inn/a.c", "/in/../inn/a.c", "/in/link/a.c", "/in/link/new.c", "/inn/link.c", ""})
    EXPECT_FALSE(isTrusted(root + name, client)) << name;
}

TEST_F(Configuring, NothingAboveTheTrustedFolderShapesARun) {
  write(".filecheck-lsp.json", R"({"toolPaths": ["theirs"]})");
  write("lit.cfg.py", "open('" + root + "/marker', 'w')");
  client = {};
  auto openedEarlier = open("in/a.test", "RUN: true\n");
  grantTrust(root + "/in");
  EXPECT_FALSE(mayRun(openedEarlier));

  auto test = open("in/a.test", "RUN: true\n");
  EXPECT_TRUE(test.settings->toolPaths.empty());
  EXPECT_THAT(runner->run(test)->problems,
              ElementsAre(testing::Field(&RunProblem::message, HasSubstr("not trusted"))));
  EXPECT_FALSE(exists(root + "/marker"));
}

} // namespace
} // namespace filecheck
