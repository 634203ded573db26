#include "core/diagnose.h"
#include "core/features/repair/quick_fixes.h"
#include "tests/core/support/example.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::_;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// The title of each fix for the first error, and the text that it leaves.
std::vector<std::pair<std::string, std::string>> fixesOf(std::string_view checks,
                                                         std::vector<std::string> outputs) {
  Example example(checks, std::move(outputs));
  std::vector<std::pair<std::string, std::string>> fixes;
  for (const Fix &fix : quickFixes(example.analysis, findErrors(example.analysis).at(0)))
    fixes.emplace_back(fix.title, example.applied(fix.edits));
  return fixes;
}

TEST(QuickFixes, ChangesATokenAndKeepsTheBlocks) {
  EXPECT_THAT(fixesOf("CHECK: [[X:%.*]] = add {{i[0-9]+}} 4\nCHECK: other 1",
                      {"%x = add i32 8\nother 2\n"}),
              ElementsAre(Pair("Change `4` to `8`",
                               "CHECK: [[X:%.*]] = add {{i[0-9]+}} 8\nCHECK: other 1")));
  EXPECT_THAT(fixesOf("CHECK: call @start(i64 8, ptr %x)", {"call @start(ptr %x)\n"}),
              ElementsAre(Pair("Remove `i64 8, `", "CHECK: call @start(ptr %x)")));
}

TEST(QuickFixes, UsesTheVariableThatHoldsTheValue) {
  EXPECT_THAT(
      fixesOf("CHECK: def [[A:%[a-z]]] [[B:%[a-z]]]\nCHECK: free [[A]]", {"def %a %b\nfree %b\n"}),
      ElementsAre(Pair(_, "CHECK: def [[A:%[a-z]]] [[B:%[a-z]]]\nCHECK: free [[B]]")));
}

TEST(QuickFixes, KeepsLineOffsetsOnTheirLines) {
  auto fixes = fixesOf("x\nCHECK: [[@LINE+3]]: a\nCHECK-NEXT: [[#@LINE - 2]]: c\n"
                       "CHECK-NEXT: [[@LINE+1]]: d\ny\n",
                       {"5: a\nb\n1: c\n5: d\n"});
  EXPECT_THAT(fixes, Contains(Pair(_, "x\nCHECK: [[@LINE+4]]: a\nCHECK-NEXT: b\n"
                                      "CHECK-NEXT: [[#@LINE - 3]]: c\n"
                                      "CHECK-NEXT: [[@LINE+1]]: d\ny\n")));
}

TEST(QuickFixes, TightensAGreedyCapture) {
  EXPECT_THAT(fixesOf("CHECK: call @mix(%[[A:.*]],\nCHECK-NEXT: free %[[A]]",
                      {"call @mix(%p, %q, %r)\nfree %p\n"}),
              ElementsAre(Pair("Capture `A` with `[^,]+` on line 1",
                               "CHECK: call @mix(%[[A:[^,]+]],\nCHECK-NEXT: free %[[A]]")));
}

TEST(QuickFixes, PointsADagAtTheLineThatWasMeant) {
  EXPECT_THAT(fixesOf("CHECK-DAG: %[[K:[a-z]+]] = const\nCHECK-DAG: use %[[K]]",
                      {"%a = const 1\n%b = const 2\nuse %b\n"}),
              ElementsAre(Pair(_, "CHECK-DAG: %[[K:[a-z]+]] = const 2\nCHECK-DAG: use %[[K]]")));
}

TEST(QuickFixes, LengthensALabelThatMatchesTooEarly) {
  EXPECT_THAT(
      fixesOf("CHECK-LABEL: @outer(\nCHECK: ret\nCHECK-LABEL: @inner(",
              {"define @outer()\ncall @inner()\nret\ndefine @inner()\n"}),
      ElementsAre(Pair(_, "CHECK-LABEL: @outer(\nCHECK: ret\nCHECK-LABEL: define @inner(")));
}

TEST(QuickFixes, InsertsTheMissingLineOrLoosensTheNext) {
  EXPECT_THAT(fixesOf("; CHECK: a\n; CHECK-NEXT: b\n", {"a\nnew [[1]]\nb\n"}),
              ElementsAre(Pair("Insert a check for the new line",
                               "; CHECK: a\n; CHECK-NEXT: new {{\\[\\[}}1]]\n; CHECK-NEXT: b\n"),
                          Pair("Change to `CHECK:`", "; CHECK: a\n; CHECK: b\n")));
}

TEST(QuickFixes, SwapsNextAndSame) {
  EXPECT_THAT(fixesOf("CHECK: a\nCHECK-SAME: b", {"a\nb\n"}),
              ElementsAre(Pair(_, "CHECK: a\nCHECK-NEXT: b")));
  EXPECT_THAT(fixesOf("CHECK: a\nCHECK-NEXT: b", {"a b\n"}),
              ElementsAre(Pair(_, "CHECK: a\nCHECK-SAME: b")));
}

TEST(QuickFixes, RemovesReplacesOrMovesALine) {
  EXPECT_THAT(fixesOf("CHECK: a\nCHECK-NEXT: gone\nCHECK-NEXT: b\n", {"a\nb\n"}),
              ElementsAre(Pair(_, "CHECK: a\nCHECK-NEXT: b\n")));
  EXPECT_THAT(fixesOf("CHECK: a\nCHECK-NEXT: old\nCHECK-NEXT: b\n", {"a\nnew\nb\n"}),
              ElementsAre(Pair(_, "CHECK: a\nCHECK-NEXT: new\nCHECK-NEXT: b\n")));
  EXPECT_THAT(fixesOf("CHECK: second\nCHECK: first\n", {"first\nsecond\n"}),
              ElementsAre(Pair("Move this line before line 1", "CHECK: first\nCHECK: second\n")));
}

TEST(QuickFixes, CorrectsACountAndALineNumber) {
  EXPECT_THAT(fixesOf("CHECK-COUNT-3: x", {"x\nx\n"}), ElementsAre(Pair(_, "CHECK-COUNT-2: x")));
  EXPECT_THAT(fixesOf("CHECK: a.c:[[@LINE+1]]: error", {"a.c:3: error\n"}),
              ElementsAre(Pair(_, "CHECK: a.c:[[@LINE+2]]: error")));
}

TEST(QuickFixes, GivesANotWordEdgesOnlyIfThatHelps) {
  EXPECT_THAT(fixesOf("CHECK-NOT: or", {"store i8 0\n"}),
              ElementsAre(Pair(_, "CHECK-NOT: {{[[:<:]]}}or{{[[:>:]]}}")));
  EXPECT_THAT(fixesOf("CHECK-NOT: or", {"store i8 0\nor 1\n"}), IsEmpty());
}

TEST(QuickFixes, OffersNothingThatAnotherCallRejects) {
  std::string checks = "RUN: a | FileCheck %s\nRUN: b | FileCheck %s\nCHECK: add r1, 4\n";
  EXPECT_THAT(fixesOf(checks, {"add r1, 5\n", "add r1, 5\n"}), ElementsAre(_));
  EXPECT_THAT(fixesOf(checks, {"add r1, 5\n", "add r1, 4\n"}), IsEmpty());
  EXPECT_THAT(fixesOf(checks, {"add r1, 5\n", "add r1, 6\n"}), IsEmpty());
}

} // namespace
} // namespace filecheck
