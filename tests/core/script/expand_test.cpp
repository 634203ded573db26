#include "core/script/condition.h"
#include "core/script/expand.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::HasSubstr;

const std::vector<std::string> features{"asserts", "target=x86_64-linux-gnu"};

/// The last command, or the first error.
std::string expand(const std::string &text) {
  std::vector<std::pair<std::string, std::string>> own{{"%mine", "%clang -O2"}};
  Expansion expansion = expandScript(
      parseScript(Text(text)), builtinSubstitutions(own, {"CC", "INC"}),
      [](std::string_view condition) { return evaluateCondition(condition, features); });
  if (!expansion.errors.empty())
    return expansion.errors.front().message;
  Spelled command = expansion.commands.back();
  command.replace(placeholder::folder.substr(1), Spelled("src"));
  command.replace(placeholder::work, Spelled("/out"));
  command.replace(placeholder::name, Spelled("a.c"));
  return command.text();
}

TEST(Expand, KnowsLitsPaths) {
  EXPECT_EQ(expand("RUN: %s %S/x %p %t.o %T %/s %:s %basename_t %{s:real}"),
            "/src/a.c /src/x /src /out/Output/a.c.tmp.o /out/Output /src/a.c src/a.c a.c /src/a.c");
}

TEST(Expand, KnowsTheClangFamilyByWholeNames) {
  EXPECT_EQ(expand("RUN: %clang_cc1 %std_cxx11-14 %std_cxx17-"),
            "CC -cc1 -internal-isystem INC -nostdsysteminc -std=c++14 -std=c++2b");
  EXPECT_EQ(expand("RUN: %clangxx; %clang_other; %mine"),
            "CC --driver-mode=g++; %clang_other; CC -O2");
}

TEST(Expand, KeepsADoubledPercentSign) { EXPECT_EQ(expand("RUN: echo %%s %%%%"), "echo %s %%"); }

TEST(Expand, ADefinitionUsesOnlyEarlierOnesAtTheirLatestValue) {
  EXPECT_EQ(expand("DEFINE: %{a} = 1 %{c}\nDEFINE: %{b} = %{a}\nDEFINE: %{c} = 3\nRUN: %{b}"),
            "1 %{c}");
  EXPECT_EQ(expand("DEFINE: %{a} = 1\nDEFINE: %{b} = %{a}\nREDEFINE: %{a} = 2\nRUN: %{b}"), "2");
  EXPECT_THAT(expand("DEFINE: %{a} = 1\nDEFINE: %{a} = 2\nRUN:"), HasSubstr("already defined"));
  EXPECT_THAT(expand("REDEFINE: %{a} = 2\nRUN:"), HasSubstr("not defined yet"));
}

TEST(Expand, ResolvesNestedBranches) {
  EXPECT_EQ(expand("RUN: %if asserts %{a%if no %{b%} %else %{c%}%} %else %{d%} %if no %{e%}"),
            "ac");
  EXPECT_THAT(expand("RUN: %if asserts %{ a"), HasSubstr("lacks its `%}`"));
  EXPECT_THAT(expand("RUN: %if a b %{ a %}"), HasSubstr("not an expression"));
}

TEST(Expand, RefusesRunawayGrowthAndNesting) {
  std::string text = "DEFINE: %{a} = x\n", nested = "RUN: ";
  for (char name = 'a'; name < 'z'; ++name) {
    std::string use = std::string("%{") + name + '}';
    text.append("DEFINE: %{")
        .append(1, name + 1)
        .append("} = ")
        .append(use)
        .append(use)
        .append(use)
        .append("\n");
  }
  EXPECT_THAT(expand(text + "RUN: %{z}"), HasSubstr("expands to more than 1 MB"));
  for (int depth = 0; depth < 1000; ++depth)
    nested += "%if true %{";
  EXPECT_THAT(expand(nested), HasSubstr("nested more than"));
}

TEST(Condition, FollowsPrecedenceAndMatchesWholeNames) {
  EXPECT_EQ(evaluateCondition("asserts || no && no", features), true);
  EXPECT_EQ(evaluateCondition("!(asserts || no) || !true", features), false);
  EXPECT_EQ(evaluateCondition("target={{.*}}-linux{{.*}}", features), true);
  EXPECT_EQ(evaluateCondition("target={{arm|x86}}", features), false);
  for (const std::string &bad :
       {std::string(), std::string("a &&"), std::string("(a"), std::string(1000, '(')})
    EXPECT_EQ(evaluateCondition(bad, features), std::nullopt) << bad;
}

} // namespace
} // namespace filecheck
