#include "core/features/generate/generate.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::EndsWith;

constexpr const char *output = "define void @f(i8 %x) {\n  %a = neg %x\n  %b = neg %a\n"
                               "  %c = add %a, %b\n  ret %c\n}\n";

std::string chosen(std::string_view checks, uint32_t first, uint32_t end,
                   std::vector<std::string> outputs = {output}) {
  Example example(checks, std::move(outputs));
  std::optional<Fix> fix = writeLineChecks(example.analysis, 0, first, end);
  return fix ? example.applied(fix->edits) : "nothing";
}

TEST(GenerateLines, GoesOnFromTheDirectiveBeforeWithItsVariables) {
  EXPECT_EQ(chosen("; CHECK: [[V:%.*]] = neg %x\n; CHECK: ret\n", 2, 4),
            "; CHECK: [[V:%.*]] = neg %x\n; CHECK-NEXT: [[B:%.*]] = neg [[V]]\n"
            "; CHECK-NEXT: [[C:%.*]] = add [[V]], [[B]]\n; CHECK: ret\n");
}

TEST(GenerateLines, WritesAroundLinesThatAreChecked) {
  EXPECT_EQ(chosen("; CHECK: @f(\n; CHECK: %b = neg %a\n", 0, 4),
            "; CHECK: @f(\n; CHECK-NEXT: [[A:%.*]] = neg [[X:%.*]]\n; CHECK: %b = neg %a\n"
            "; CHECK-NEXT: [[C:%.*]] = add [[A]], [[B:%.*]]\n");
  EXPECT_EQ(chosen("; CHECK: ret\n", 4, 5), "nothing");
}

TEST(GenerateLines, GivesAFunctionWithoutChecksALabelBesideItsSource) {
  EXPECT_EQ(chosen("define void @f(i8 %x) {\n}\n", 4, 5),
            "define void @f(i8 %x) {\n; CHECK-LABEL: define void @f(\n"
            "; CHECK-SAME:  i8 [[X:%.*]]) {\n; CHECK:         ret [[C:%.*]]\n}\n");
}

TEST(GenerateLines, TakesTheSharedPrefixOnlyIfEveryCallPasses) {
  std::string runs = "# RUN: a | FileCheck %s --check-prefixes=ALL,A\n"
                     "# RUN: b | FileCheck %s --check-prefixes=ALL,B";
  EXPECT_THAT(chosen(runs, 0, 1, {"same\nmine\n", "same\n"}), EndsWith("B\n# ALL: same\n"));
  EXPECT_THAT(chosen(runs, 1, 2, {"same\nmine\n", "same\n"}), EndsWith("B\n# A: mine\n"));
}

TEST(GenerateLines, KeepsALineNumberOnItsLine) {
  std::string checks = "# CHECK: at [[@LINE+1]]\nbad\n";
  EXPECT_EQ(chosen(checks, 0, 1, {"first\nat 2\nlast\n"}), "# CHECK: first\n" + checks);
  EXPECT_EQ(chosen(checks, 2, 3, {"first\nat 2\nlast\n"}),
            "# CHECK: at [[@LINE+2]]\n# CHECK-NEXT: last\nbad\n");
}

TEST(GenerateLines, IgnoresBlankLinesAndLinesPastTheEnd) {
  EXPECT_EQ(chosen("", 1, 2, {"a\n \nb\n"}), "nothing");
  EXPECT_EQ(chosen("", 50, 60), "nothing");
}

std::string captured(std::string_view marked, std::vector<std::string> outputs = {output}) {
  Example example(marked, std::move(outputs));
  Range selection =
      example.ranges.empty() ? Range{example.cursor, example.cursor} : example.ranges[0];
  std::optional<Fix> fix = captureLiteral(example.analysis, selection);
  return fix ? example.applied(fix->edits) : "nothing";
}

TEST(CaptureLiteral, TurnsLaterOccurrencesIntoUses) {
  EXPECT_EQ(captured("CHECK: %‸a = neg\nCHECK-NOT: %ab\nCHECK: add %a, %b\n"),
            "CHECK: [[A:%.*]] = neg\nCHECK-NOT: %ab\nCHECK: add [[A]], %b\n");
}

TEST(CaptureLiteral, TightensARegexThatWouldTakeTooMuch) {
  EXPECT_EQ(captured("CHECK: add ‸%a"), "CHECK: add [[A:%[a-zA-Z0-9_.]+]]");
}

TEST(CaptureLiteral, StopsAtTheEndOfTheFunction) {
  EXPECT_EQ(captured("CHECK: ‸%c = add\nCHECK: ret %c\nCHECK: ret %c\n",
                     {fmt::format("{}{}", output, output)}),
            "CHECK: [[C:%.*]] = add\nCHECK: ret [[C]]\nCHECK: ret %c\n");
}

TEST(CaptureLiteral, LeavesLinesThatACallReadsWithoutTheCapture) {
  EXPECT_THAT(captured("RUN: a | FileCheck %s --check-prefixes=ALL,A\n"
                       "RUN: b | FileCheck %s --check-prefixes=ALL\n"
                       "A: ‸%a = neg\nA: neg %a\nALL: add %a",
                       {output, output}),
              EndsWith("A: [[A_2:%.*]] = neg\nA: neg [[A_2]]\nALL: add %a"));
}

TEST(CaptureLiteral, TakesARegisterWithAUseAndAnyWordThatIsSelected) {
  std::string code = "ldr r4, i32\nstr r4, i32\n";
  EXPECT_EQ(captured("CHECK: ldr ‸r4\nCHECK: str r4", {code}),
            "CHECK: ldr [[R4:r[0-9]+]]\nCHECK: str [[R4]]");
  EXPECT_EQ(captured("CHECK: ldr ‸r4", {code}), "nothing");
  EXPECT_EQ(captured("CHECK: , ‸i32\nCHECK: i32", {code}), "nothing");
  EXPECT_EQ(captured("CHECK: , «i32»\nCHECK: i32", {code}),
            "CHECK: , [[I32:i[0-9]+]]\nCHECK: [[I32]]");
}

TEST(CaptureLiteral, LeavesWhatCannotHoldACapture) {
  EXPECT_EQ(captured("CHECK-LABEL: ‸%x"), "nothing");
  EXPECT_EQ(captured("CHECK{LITERAL}: ‸%x"), "nothing");
  EXPECT_EQ(captured("CHECK-NOT: ‸%y"), "nothing");
  EXPECT_EQ(captured("CHECK: ‸%x", {}), "nothing");
}

} // namespace
} // namespace filecheck
