// What a repair must not do to make a test pass.
#include "tests/core/features/repair/marked_diff.h"

namespace filecheck {
namespace {

TEST(RepairHonesty, LeavesANotAndRepairsTheRest) {
  expectRepair(R"(
-; CHECK: enter frame 1
+; CHECK: enter frame 2
 ; CHECK-NOT: trap
 ; CHECK: leave
)",
               {"enter frame 2\ntrap\nleave\n"}, {1});
}

TEST(RepairHonesty, WritesNoCheckThatHidesExcludedText) {
  expectRepair(" CHECK: a\n CHECK-NOT: trap\n CHECK-NEXT: b\n", {"a\ntrap\nb\n"}, {1});
  expectRepair(" RUN: t | FileCheck %s --implicit-check-not=trap\n CHECK: a\n CHECK-NEXT: b\n",
               {"a\ntrap\nb\n"}, {1});
  expectRepair(" CHECK-NOT: volatile\n CHECK: store i32 0\n", {"store volatile i32 0\n"}, {1});
}

TEST(RepairHonesty, EmptiesNoBlock) {
  expectRepair(" CHECK-LABEL: f:\n CHECK-NEXT: fadd\n CHECK-LABEL: g:\n CHECK: ret\n",
               {"f:\ng:\nret\n"}, {1});
  expectRepair(" CHECK-LABEL: gone:\n CHECK: fadd\n CHECK-LABEL: kept:\n", {"kept:\n"}, {1});
}

TEST(RepairHonesty, DropsNoCheckWhoseTextMayBeAnywhere) {
  expectRepair(" CHECK: begin\n CHECK: call void @__atomic_store\n CHECK: end\n",
               {"begin\none\ncall void @memset()\ntwo\nend\n"}, {1});
  expectRepair(" CHECK: begin\n CHECK: arith.select\n", {"begin\narith.constant\n"}, {1});
  expectRepair(" CHECK: define @f\n CHECK-SAME: nounwind\n CHECK: ret\n", {"define @f\nret\n"},
               {1});
}

TEST(RepairHonesty, KeepsTheClaimThatTwoValuesAreOne) {
  expectRepair(" CHECK: load [[R:r[0-9]+]]\n CHECK-NEXT: store [[R]]\n", {"load r1\nstore r2\n"},
               {1});
}

TEST(RepairHonesty, CutsNoPatternShort) {
  expectRepair("-CHECK: private constant [1 x i64] [i64 35]\n+CHECK: private constant [2 x i64] "
               "[i64 547, i64 16384]\n",
               {"private constant [2 x i64] [i64 547, i64 16384]\n"});
  expectRepair("-CHECK: maptypes = private unnamed_addr constant zeroinitializer\n+CHECK: maptypes "
               "= private unnamed_addr constant [i64 0, i64 1]\n",
               {"maptypes = private unnamed_addr constant [i64 0, i64 1], align 8\n"});
  expectRepair("-CHECK: call @f(i32 1)\n+CHECK: call @f(i32 1, ptr noundef nonnull null)\n",
               {"call @f(i32 1, ptr noundef nonnull null) #1\n"});
  expectRepair("-CHECK: R_LARCH_64 at .text 0x4\n+CHECK: R_LARCH_64 at .L1 0x0\n",
               {"R_LARCH_64 at .L1 0x0\n"});
}

TEST(RepairHonesty, LetsNoWildcardSwallowTheChange) {
  expectRepair("-CHECK: call @send({{.*}}, ptr noundef %a)\n+CHECK: call @send({{.*}}, ptr "
               "dead_on_return noundef %a)\n",
               {"call @send(i32 0, ptr dead_on_return noundef %a)\n"});
}

TEST(RepairHonesty, TurnsNoFeatureOff) {
  expectRepair(" CHECK: \"+dotprod\"\n", {"\"-dotprod\"\n"}, {1});
}

TEST(RepairHonesty, GuessesNothingNextToWhatItCannotRepair) {
  expectRepair(" CHECK: %[[R:.*]] = arith.constant 0 : i32\n CHECK: return %[[R]] : i32\n",
               {"%c5 = arith.constant 5 : i32\nreturn %arg0 : i32\n"}, {1});
}

TEST(RepairHonesty, BreaksNoOtherCall) {
  expectRepair(" RUN: a | FileCheck %s\n RUN: b | FileCheck %s\n CHECK: add r1, 4\n",
               {"add r1, 5\n", "add r1, 4\n"}, {1, 0});
}

TEST(RepairHonesty, LeavesACallThatIsMeantToFail) {
  expectRepair(" RUN: a | not FileCheck %s\n CHECK: add r1, 4\n", {"add r1, 5\n"}, {1});
}

TEST(RepairHonesty, OutputBecomesNoCommand) {
  expectRepair(" // CHECK: a\n+// CHECK-NEXT: RUN{{:}} mark *{{/}}\n // CHECK-NEXT: b\n",
               {"a\nRUN: mark */\nb\n"});
  expectRepair(" // CHECK: first\n // CHECK-NEXT: the step: mark it\n",
               {"first\nthe RUN: mark it\n"}, {1});
}

} // namespace
} // namespace filecheck
