#include "core/diagnose.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// Expects errors on just the marked ranges, and returns them.
std::vector<Diagnostic> errorsOf(std::string_view checks, std::string output,
                                 std::vector<std::string> flags = {}) {
  Example example(checks, {std::move(output)}, std::move(flags));
  std::vector<Diagnostic> errors = findErrors(example.analysis);
  std::vector<Range> ranges;
  ranges.reserve(errors.size());
  for (const Diagnostic &error : errors)
    ranges.push_back(error.range);
  EXPECT_EQ(ranges, example.ranges) << testing::PrintToString(errors);
  return errors;
}

auto says(const std::string &text) { return testing::Field(&Diagnostic::message, HasSubstr(text)); }

auto pointsAtLine(uint32_t line) {
  auto lineOf = [](const Note &note) { return note.location.range.start.line + 1; };
  return testing::Field(&Diagnostic::notes, testing::Contains(testing::ResultOf(lineOf, line)));
}

TEST(Explain, UnderlinesEachChangedToken) {
  auto errors = errorsOf("CHECK: begin\nCHECK-NEXT: add r1, «4»\nCHECK-NEXT: sub r2, 8\n"
                         "CHECK-NEXT: mul r3, «2»\n",
                         "begin\nadd r1, 5\nsub r2, 8\nmul r3, 3\n");
  ASSERT_THAT(errors,
              ElementsAre(says("expected `4`, found `5`"), says("expected `2`, found `3`")));
  EXPECT_THAT(errors[0], says("output line 2: `add r1, 5`"));
  EXPECT_THAT(errors[0], Not(says("recovery")));
  EXPECT_THAT(errors[1], says("found by recovery"));
}

TEST(Explain, UnderlinesADroppedArgument) {
  EXPECT_THAT(
      errorsOf("CHECK: [[X:%.*]] = alloca\nCHECK-NEXT: call void @start(«i64 8, »ptr [[X]])",
               "%x = alloca\n  call void @start(ptr %x)\n"),
      ElementsAre(says("expected `i64 8, `, found nothing")));
}

TEST(Explain, NamesAnAddedWord) {
  EXPECT_THAT(errorsOf("CHECK: [[X:%.*]] = add «i32» 1, 2\nCHECK-NEXT: ret [[X]]",
                       "%x = add nsw i32 1, 2\nret %x\n"),
              ElementsAre(says("found an extra `nsw `")));
}

TEST(Explain, KeepsColumnsThroughCollapsedBlanks) {
  errorsOf("//\tCHECK:  a \t b   «c»\r\n", "a b d\n");
}

TEST(Explain, DoesNotLetAWildcardSwallowTheChange) {
  EXPECT_THAT(errorsOf("CHECK: store {{.*}} «4», ptr @g", "store i32 8, ptr @g\n"),
              ElementsAre(says("found `8`")));
}

TEST(Explain, ShowsWhatARegexOrAnExpressionWanted) {
  EXPECT_THAT(errorsOf("CHECK: align «{{[0-9]+}}», ok", "align x, ok\n"),
              ElementsAre(says("expected a match of `[0-9]+`, found `x`")));
  EXPECT_THAT(errorsOf("CHECK: r[[#N:]]\nCHECK: load from «[[#N+1]]»", "r4\nload from 7\n"),
              ElementsAre(says("expected `5` (the value of `[[#N+1]]`), found `7`")));
}

TEST(Explain, ComparesABackReference) {
  EXPECT_THAT(errorsOf("CHECK: mov [[R:r[0-9]]], «[[R]]»", "mov r1, r2\n"),
              ElementsAre(says("found `r2`")));
}

TEST(Explain, BlamesAGreedyCapture) {
  EXPECT_THAT(errorsOf("CHECK: call @mix(%[[A:.*]],\nCHECK-NEXT: free %«[[A]]»",
                       "call @mix(%p, %q, %r)\nfree %p\n"),
              ElementsAre(AllOf(says("`p, %q`"), says("took too much"), pointsAtLine(1))));
}

TEST(Explain, BlamesADagThatTookTheWrongLine) {
  EXPECT_THAT(errorsOf("CHECK-DAG: %[[K:[a-z]+]] = const\nCHECK-DAG: use %«[[K]]»",
                       "%a = const 1\n%b = const 2\nuse %b\n"),
              ElementsAre(AllOf(says("`K` = `b` from a later one would pass"), pointsAtLine(1))));
}

TEST(Explain, NamesTheDagThatHoldsTheOnlyMatch) {
  EXPECT_THAT(errorsOf("CHECK-DAG: add\nCHECK-DAG: «add r1»", "add r1\n"),
              ElementsAre(AllOf(says("taken by the DAG on line 1"), pointsAtLine(1))));
}

TEST(Explain, BlamesALabelThatCutTheBlockShort) {
  EXPECT_THAT(errorsOf("CHECK-LABEL: @outer(\nCHECK: «ret»\nCHECK-LABEL: @inner(",
                       "define @outer()\ncall @inner()\nret\ndefine @inner()\n"),
              ElementsAre(AllOf(says("label on line 3 matches too early"), pointsAtLine(3))));
}

TEST(Explain, TellsOfAMatchOutsideTheBlock) {
  EXPECT_THAT(errorsOf("CHECK-LABEL: @f\nCHECK: «fadd»\nCHECK-LABEL: @g", "@f\nret\n@g\nfadd\n"),
              ElementsAre(says("matches only after")));
}

TEST(Explain, TellsOfAnEarlierMatch) {
  EXPECT_THAT(errorsOf("CHECK: second\nCHECK: «first»", "first\nsecond\n"),
              ElementsAre(AllOf(says("only before the match of line 1"), pointsAtLine(1))));
}

TEST(Explain, QuotesAnInsertedLine) {
  EXPECT_THAT(errorsOf("CHECK: a\n«CHECK-NEXT:» b\nCHECK-NEXT: c", "a\nnew\nb\nc\n"),
              ElementsAre(says("after 1 extra line: `new`")));
  EXPECT_THAT(errorsOf("CHECK: a\n«CHECK-SAME:» b", "a\nb\n"),
              ElementsAre(says("not on the same line")));
  EXPECT_THAT(errorsOf("CHECK: a\n«CHECK-NEXT:» b", "a b\n"),
              ElementsAre(says("on the same line")));
}

TEST(Explain, TellsOfADroppedLine) {
  EXPECT_THAT(errorsOf("CHECK: a\nCHECK-NEXT: «gone»\nCHECK-NEXT: b\nCHECK-NEXT: c", "a\nb\nc\n"),
              ElementsAre(says("goes on without this line")));
}

TEST(Explain, CountsWhatACountFound) {
  EXPECT_THAT(errorsOf("CHECK-COUNT-3: «x»", "x\nx\n"), ElementsAre(says("found only 2 of 3")));
}

TEST(Explain, ShowsTheWordThatANotHit) {
  EXPECT_THAT(errorsOf("CHECK-NOT: «or»", "store i8 0\n"), ElementsAre(says("inside `store`")));
}

TEST(Explain, PutsAnImplicitNotOnItsFlag) {
  EXPECT_THAT(errorsOf("RUN: t | FileCheck %s --implicit-check-not=«trap»\nCHECK: a\nCHECK: b",
                       "a\ntrap\nb\n"),
              ElementsAre(AllOf(says("output line 2"), pointsAtLine(2), pointsAtLine(3))));
}

TEST(Recover, BindsCapturesFromTheNearMiss) {
  errorsOf("CHECK: [[X:%.*]] = load «i32»\nCHECK-NEXT: use [[X]]\nCHECK-NEXT: free [[X]]",
           "%x = load i64\nuse %x\nfree %x\n");
}

TEST(Recover, DoesNotJudgeUsesOfALostVariable) {
  errorsOf("CHECK: a\nCHECK-NEXT: «[[X:%.*]] = gone»\nCHECK-NEXT: use [[X]]\nCHECK-NEXT: end «1»",
           "a\nuse %y\nend 2\n");
}

TEST(Recover, DoesNotJudgeTheChainOfALineThatIsNowhere) {
  errorsOf("CHECK: «create_descriptor»\nCHECK-SAME: shape\nCHECK-NEXT: store\nCHECK: return «1»",
           "begin\nscatter\nreturn 2\n");
}

TEST(Recover, SeesSeveralDroppedLinesAsDropped) {
  EXPECT_THAT(errorsOf("CHECK: f:\nCHECK-NEXT: «push %r15»\nCHECK-NEXT: «push %r14»\nCHECK-NEXT: "
                       "push %rbx\nCHECK-NEXT: call g\nCHECK-NEXT: ret",
                       "f:\npush %rbx\ncall g\nret\n"),
              ElementsAre(says("goes on without this line"), says("goes on without this line")));
}

TEST(Explain, DoesNotCutAPatternShortToMakeItFit) {
  EXPECT_THAT(errorsOf("CHECK: ret i32 «0»", "ret i32 %x\n"), ElementsAre(says("found `%x`")));
  EXPECT_THAT(errorsOf("CHECK: R_LARCH_64 .«text 0x4»", "R_LARCH_64 .L1 0x0\n"),
              ElementsAre(says("found `L1 0x0`")));
}

TEST(Recover, GoesOnPastAMissingLabel) {
  errorsOf(
      "CHECK-LABEL: «@gone»\nCHECK-NEXT: whatever\nCHECK-LABEL: kept:\nCHECK-NEXT: ret i32 «1»",
      "kept:\nret i32 2\n");
}

TEST(Recover, FollowsAChangedLabelIntoItsBlock) {
  errorsOf("CHECK-LABEL: define «i32» @sum(\nCHECK-NEXT: add\nCHECK-NEXT: ret i32 «1»",
           "define i64 @sum(\nadd\nret i32 2\n");
}

TEST(Recover, ReportsAWrongValueOnce) {
  auto errors =
      errorsOf("CHECK: def [[X:%.*]]\nCHECK: use «[[X]]»\nCHECK: keep [[X]]\nCHECK: free [[X]]",
               "def %a\nuse %b\nkeep %b\nfree %b\n");
  EXPECT_THAT(errors, ElementsAre(AllOf(pointsAtLine(3), pointsAtLine(4))));
}

TEST(Recover, ExplainsWhatFileCheckReportsOnlyAsAConsequence) {
  EXPECT_THAT(errorsOf("CHECK-LABEL: @f\nCHECK: add r1, «1»\nCHECK: [[M:![0-9]]]\n"
                       "CHECK-LABEL: @g\nCHECK: [[«M»]]",
                       "@f\nadd r1, 2\n!1\n@g\n!1\n"),
              ElementsAre(says("found `2`"), says("because of the failure on line 2")));
}

TEST(Recover, KeepsOneCauseFromTurningAFileRed) {
  std::string checks = "CHECK: attributes [[A:#[0-9]]] = hot\n";
  std::string output = "attributes #1 = cold\n";
  for (int block = 0; block < 50; ++block) {
    checks += fmt::format("CHECK-LABEL: @f{}(\nCHECK: call [[A]]\n", block);
    output += fmt::format("@f{}(\ncall #1\n", block);
  }
  std::vector<Diagnostic> all = findErrors(Example(checks, {output}).analysis);
  EXPECT_EQ(std::ranges::count(all, Severity::Error, &Diagnostic::severity), 11);
}

TEST(Recover, AHalfTypedLineCostsOneDiagnostic) {
  std::string output = "a\n%x = load i32\nuse %x\nend\n";
  errorsOf("CHECK: a\nCHECK-NEXT: «[[X:%.* = load i32»\nCHECK-NEXT: use [[X]]\nCHECK-NEXT: end",
           output);
  errorsOf("CHECK: a\n«CHECK-NEXT:»\nCHECK-NEXT: load\nCHECK-NEXT: use", output);
  errorsOf("CHECK: a\nCHECK-NEXT: lo«{{»\nCHECK-NEXT: use\nCHECK-NEXT: end", output);
  errorsOf("CHECK-LABEL: a«[[»\nCHECK-NEXT: load\nCHECK-NEXT: use", output);
}

} // namespace
} // namespace filecheck
