#include "core/features/navigation/hover.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Each section as `caption|value|detail|source line`.
std::vector<std::string> sectionsOf(std::string_view marked,
                                    std::vector<std::string> outputs = {}) {
  Example example(marked, std::move(outputs));
  std::vector<std::string> sections;
  for (const Hover::Section &section :
       hover(example.analysis, example.cursor).value_or(Hover()).sections)
    sections.push_back(fmt::format("{}|{}|{}|{}", section.caption, section.value, section.detail,
                                   section.sourceLine));
  return sections;
}

TEST(Hover, ShowsAValueWithTheLineThatItCameFrom) {
  EXPECT_THAT(
      sectionsOf("CHECK: [[X:%.*]] = alloca\nCHECK: use [[‸X]]", {"  %x  = alloca\nuse %x\n"}),
      ElementsAre("the call|%x||%x  = alloca"));
}

TEST(Hover, GroupsTheCallsThatAgree) {
  EXPECT_THAT(
      sectionsOf(
          "RUN: t | FileCheck %s\nRUN: t | FileCheck %s\nRUN: t | FileCheck %s\nCHECK: [[‸R:r.]]",
          {"r1", "r2", "r1"}),
      ElementsAre("RUN lines 1 and 3|r1||r1", "RUN line 2|r2||r2"));
}

TEST(Hover, EvaluatesExpressions) {
  EXPECT_THAT(sectionsOf("CHECK: [[#%x,N:]]\nCHECK: [[#N +‸ 1]]", {"f 10"}),
              ElementsAre("the call|10||"));
  EXPECT_THAT(sectionsOf("CHECK: [[#N:]]\nCHECK: [[#‸N + 1]]", {"4 5"}),
              ElementsAre("the call|4||4 5", HasSubstr("|5|The value of [[#N + 1]]")));
  EXPECT_THAT(sectionsOf("\nCHECK: [[@LI‸NE+1]]"), ElementsAre("the call|3||"));
}

TEST(Hover, KnowsAFlagsValueWithoutOutput) {
  EXPECT_THAT(sectionsOf("RUN: t | FileCheck %s -DV=a\nCHECK: [[‸V]]"),
              ElementsAre("RUN line 1|a|Defined by a flag.|"));
  EXPECT_THAT(sectionsOf("CHECK: [[‸V:a]]"), ElementsAre(HasSubstr("No output yet")));
}

TEST(Hover, ShowsWhatADirectiveMatched) {
  EXPECT_THAT(sectionsOf("CH‸ECK: b{{.}}", {"a\nabcd\n"}), ElementsAre("the call|bc||abcd"));
}

TEST(Hover, ShowsTheRangeOfANotOrADag) {
  EXPECT_THAT(sectionsOf("CHECK: finish\n‸CHECK-NOT: trap", {"trap\nfinish\nx\n"}),
              ElementsAre(HasSubstr("Searched output lines 2 to 3")));
  EXPECT_THAT(sectionsOf("CHECK-DAG: a\n‸CHECK-DAG: a", {"x\na\na\n"}),
              ElementsAre(HasSubstr("Searched output lines 1 to 3")));
}

TEST(Hover, SaysWhenADirectiveIsNotReached) {
  EXPECT_THAT(sectionsOf("CHECK: gone\n‸CHECK: a", {"a"}),
              ElementsAre(HasSubstr("|a|Not reached by FileCheck")));
  EXPECT_THAT(sectionsOf("CHECK-LABEL: gone\n‸CHECK: a", {"a"}),
              ElementsAre(HasSubstr("Not reached: the label")));
}

TEST(Hover, IsAbsentInCode) { EXPECT_THAT(sectionsOf("int ‸x; // CHECK: x", {"x"}), IsEmpty()); }

} // namespace
} // namespace filecheck
