#include "core/edit/classify.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

/// "class: summary" for each cause. It also checks that the changes give the new text.
std::vector<std::string> causes(std::string_view before, std::string_view after,
                                const std::string &output) {
  Example old(before, {output}), now(after, {output});
  std::vector<ClassifiedChange> changes = classify(old.analysis, now.analysis);
  std::vector<TextEdit> edits;
  edits.reserve(changes.size());
  for (const ClassifiedChange &change : changes)
    edits.push_back(change.edit(old.text(), now.text()));
  EXPECT_EQ(old.applied(edits), after);
  std::vector<std::string> found;
  for (const EditCause &cause : causesOf(changes))
    found.push_back(fmt::format("{}: {}", nameOf(cause.kind), cause.summary));
  return found;
}

/// For one line that was `before`, in an output that is `after`.
std::vector<std::string> lineCauses(const std::string &before, const std::string &after) {
  return causes("CHECK: " + before, "CHECK: " + after, after + '\n');
}

TEST(Classify, NewWordsAreAdded) {
  EXPECT_THAT(lineCauses("%a = add i32 %x, 1", "%a = add nuw i32 %x, 1"),
              ElementsAre("added: `nuw` is new"));
  EXPECT_THAT(lineCauses("f(ptr %a, ptr %b)", "f(ptr align(8) %a, ptr align(4) %b)"),
              ElementsAre("added: `align(N)` is new"));
  EXPECT_THAT(lineCauses("f(i32 1)", "f(i32 1, i8 2)"), ElementsAre("added: `, i8 N` is new"));
}

TEST(Classify, NewTextThatChangesItsNeighboursIsChanged) {
  for (auto [before, after] : {std::pair("ret 4", "ret -4"),
                               {"ret 4", "ret 4.5"},
                               {"call @f(", "call @f.cold("},
                               {"movl (%rdi), %eax", "movl 8(%rdi), %eax"},
                               {"ret i32 %a", "ret <4 x i32> %a"},
                               {"it is allowed", "it is not allowed"},
                               {"add %a, 1", "add {{.*}} %a, 1"}})
    EXPECT_THAT(lineCauses(before, after), Contains(StartsWith("changed"))) << after;
}

TEST(Classify, ACauseHasNoNames) {
  std::string cause = "changed: `i64 N, ` is gone from calls of `@llvm.lifetime.start`";
  EXPECT_THAT(lineCauses("call void @llvm.lifetime.start.p0(i64 8, ptr %x)",
                         "call void @llvm.lifetime.start.p0(ptr %x)"),
              ElementsAre(cause));
  EXPECT_THAT(causes("CHECK: start{{.*}}(i64 {{[0-9]+}}, ptr [[Y:%.*]])",
                     "CHECK: start{{.*}}(ptr [[Y:%.*]])",
                     "tail call void @llvm.lifetime.start.p5(ptr %y)\n"),
              ElementsAre(cause));
}

TEST(Classify, AnIdIsTheSameInEveryBuild) {
  EXPECT_EQ((EditCause{EditClass::Changed, "`42` became `41` in `ret`"}.id()), "ea47db");
}

TEST(Classify, NamesWhatChanged) {
  EXPECT_THAT(lineCauses("ret i32 42", "ret i32 41"),
              ElementsAre("changed: `42` became `41` in `ret`"));
  EXPECT_THAT(lineCauses("gep [3 x i32], ptr %p", "gep i32, ptr %p"),
              ElementsAre("changed: `[N x i32]` became `i32` in `gep`"));
  EXPECT_THAT(lineCauses("load(ptr %p, i32 4)", "load(ptr align 4 %p)"),
              ElementsAre("added: `align N` is new", "changed: `, i32 N` is gone from `load`"));
  EXPECT_THAT(lineCauses("%a = add nsw i32 %x, 7", "%a = or i32 %x, 7"),
              ElementsAre("changed: `add` became `or`"));
  EXPECT_THAT(causes("CHECK: lock\nCHECK-NEXT: call void @unlock(\nCHECK-NEXT: ret\n",
                     "CHECK: lock\nCHECK-NEXT: ret\n", "lock\nret\n"),
              ElementsAre("changed: a call of `@unlock` is gone"));
  EXPECT_THAT(causes("CHECK: one\nCHECK: two\nCHECK: three\n",
                     "CHECK: two\nCHECK: three\nCHECK: one\n", "two\nthree\none\n"),
              ElementsAre("changed: a line with `one` has moved"));
  EXPECT_THAT(causes("CHECK: a\nCHECK-NEXT: b", "CHECK: a\nCHECK: b", "a\nx\nb\n"),
              ElementsAre("changed: a check no longer follows the line before it"));
}

TEST(Classify, ARenumberingIsOneToOne) {
  std::string output = "define void @f() {\n%3 = load\n%4 = add %3\nret %4, !dbg !14\n}\n";
  std::string now = "CHECK: %4 = add\nCHECK-NEXT: ret %4, !dbg !14\n";
  EXPECT_THAT(causes("CHECK: %3 = add\nCHECK-NEXT: ret %3, !dbg !12\n", now, output),
              ElementsAre("renamed: values have other names", "renamed: metadata is renumbered"));
  EXPECT_THAT(causes("CHECK: %4 = add\nCHECK-NEXT: ret %3, !dbg !14\n", now, output),
              ElementsAre("changed: an operand of `ret` is another value"));
  // Nothing shows that `%3` is not still the value that was meant.
  EXPECT_THAT(causes("CHECK: ret %3", "CHECK: ret %4", output), ElementsAre(StartsWith("changed")));
}

TEST(Classify, ABlockThatIsStillThereIsNotRenamed) {
  EXPECT_THAT(causes("CHECK: br label %end", "CHECK: br label %next",
                     "define void @f() {\nbr label %next\nnext:\nret void\nend:\nret void\n}\n"),
              ElementsAre(StartsWith("changed")));
}

TEST(Classify, LinesThatLeadToAnotherFunctionAreChanged) {
  EXPECT_THAT(causes("CHECK: @f(\nCHECK-NEXT: ret\n",
                     "CHECK: @f(\nCHECK-NEXT: }\nCHECK-NEXT: @g(\nCHECK-NEXT: ret\n",
                     "define void @f() {\n}\ndefine void @g() {\nret void\n}\n"),
              Contains("changed: a check matches in another function"));
}

TEST(Classify, RegistersAndConstantsAreNoNames) {
  EXPECT_THAT(lineCauses("movl %edi, %eax", "movl %esi, %eax"), ElementsAre(StartsWith("changed")));
  EXPECT_THAT(lineCauses("add r0, r0, #4", "add r0, r0, #8"), ElementsAre(StartsWith("changed")));
}

TEST(Classify, AVariableIsKnownByItsDefinition) {
  std::string output = "%0 = load\n%1 = neg 4\n%2 = add %0\n";
  std::string old = "CHECK: [[T0:%.*]] = load\nCHECK-NEXT: [[T1:%.*]] = add [[T0]]\n";
  EXPECT_THAT(
      causes(old,
             "CHECK: [[A:%.*]] = load\nCHECK-NEXT: [[T0:%.*]] = neg 4\n"
             "CHECK-NEXT: [[T1:%.*]] = add [[A]]\n",
             output),
      ElementsAre("renamed: variables have other names", "added: a line with `neg` is new"));
  EXPECT_THAT(causes(old,
                     "CHECK: [[T0:%.*]] = load\nCHECK-NEXT: [[T0:%.*]] = neg 4\n"
                     "CHECK-NEXT: [[T1:%.*]] = add [[T0]]\n",
                     output),
              Contains("changed: a variable captures another value"));
}

TEST(Classify, ALineThatSendsACaptureElsewhereIsChanged) {
  std::string rest = "CHECK: [[A:%.*]] = load\nCHECK: ret [[A]]\n";
  EXPECT_THAT(causes(rest, "CHECK: load 1\n" + rest, "%a = load 1\n%b = load 2\nret %b\n"),
              Contains("changed: a variable captures another value"));
}

TEST(Classify, WhatWeakensANotIsChanged) {
  EXPECT_THAT(causes("CHECK-NOT: store", "CHECK-NOT: store volatile", "store\n"),
              ElementsAre("changed: a NOT excludes less"));
  EXPECT_THAT(causes("CHECK-NOT: trap\nCHECK: b\n", "CHECK-NOT: trap\nCHECK: a\nCHECK: b\n",
                     "a\ntrap\nb\n"),
              ElementsAre("changed: a NOT covers less of the output"));
}

TEST(Classify, AnOffsetThatFollowsItsLineIsNoChange) {
  EXPECT_THAT(causes("CHECK: [[@LINE+1]]: a\ncode\n",
                     "CHECK: [[@LINE+2]]: a\nCHECK-NEXT: b\ncode\n", "3: a\nb\n"),
              ElementsAre("added: a line with `b` is new"));
  EXPECT_THAT(
      causes("CHECK: [[@LINE+1]]: a\ncode\n\n", "CHECK: [[@LINE+2]]: a\ncode\n\n", "3: a\n"),
      ElementsAre(StartsWith("changed")));
}

TEST(Classify, LayoutHasNoCause) {
  EXPECT_THAT(causes("; CHECK: a  b\r\ncode", ";\r\n; CHECK:   a b\r\ncode", "a b\n"), IsEmpty());
}

TEST(Classify, NoChangeCrossesCode) {
  Example old("CHECK: one 1\ncode\nCHECK: two 2\n", {"two 2\n"});
  Example now("CHECK: two 2\ncode\n", {"two 2\n"});
  for (const ClassifiedChange &change : classify(old.analysis, now.analysis))
    EXPECT_FALSE(change.before.begin <= 1 && change.before.end > 1);
}

TEST(Classify, FindsTheFunctionsThatLoseTheirChecks) {
  std::string output = "define void @f() {\n}\ndefine void @g() {\n}\n";
  Example old("CHECK-LABEL: @f(\nCHECK-LABEL: @g(\n", {output}), now("CHECK: @f(\n", {output});
  EXPECT_THAT(functionsLosingChecks(old.analysis, now.analysis), ElementsAre("g"));
}

} // namespace
} // namespace filecheck
