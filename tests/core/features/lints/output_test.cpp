#include "tests/core/features/lints/linted.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(PartialLabel, MatchesInsideALongerName) {
  const std::string output =
      "define @sum_wide() {\nfadd\ncall @sum()\n}\ndefine @sum() {\nfmul\n}\n";
  LintedExample example("CHECK-LABEL: @sum\nCHECK: fadd\n", {output});
  ASSERT_THAT(example.summary(), ElementsAre("1 warning partial-label «@sum»"));
  EXPECT_THAT(example.diagnostics[0].message, HasSubstr("inside `sum_wide`"));
  EXPECT_EQ(example.diagnostics[0].outputNotes.at(1).location.range.start.line, 4U);
  EXPECT_EQ(example.fixed(), "CHECK-LABEL: @sum(\nCHECK: fadd\n");
}

TEST(PartialLabel, AtTheEndOfALongerName) {
  const std::string output = "checksum:\nadd\nsum:\nmul\n";
  LintedExample example("CHECK-LABEL: sum:\nCHECK: add\n", {output});
  EXPECT_THAT(example.summary(), ElementsAre("1 warning partial-label «sum:»"));
  EXPECT_THAT(lintsOf(example.fixed(), {output}), HasSubstr("2 error no-match"));
}

TEST(PartialLabel, InASectionOrABasicBlockIsAHint) {
  EXPECT_EQ(lintsOf("CHECK-LABEL: loop\n", {"loop.preheader:\nloop:\n"}),
            "1 hint partial-label «loop»");
}

TEST(PartialLabel, APartOfAMangledNameIsFine) {
  EXPECT_EQ(lintsOf("CHECK-LABEL: sum\n", {"define @_Z3sumv() {\ncall @sum()\n}\n"}), "");
  EXPECT_EQ(lintsOf("CHECK-LABEL: @sum\nCHECK-LABEL: @sum(\n", {"define @sum2()\ndefine @sum()\n"}),
            "");
}

const std::string preamble = "; ModuleID = '/src/vectorize.c'\ndefine @f()\n";

TEST(MatchInPath, ChecksNothing) {
  EXPECT_EQ(lintsOf("CHECK: vectorize\n", {preamble}), "1 warning match-in-path «vectorize»");
  EXPECT_EQ(lintsOf("CHECK: fold\n", {".text\n.file \"fold.ll\"\n"}),
            "1 warning match-in-path «fold»");
}

TEST(MatchInPath, ALabelThereIsOneFault) {
  EXPECT_EQ(lintsOf("CHECK-LABEL: vectorize\n", {preamble + "define @vectorize()\n"}),
            "1 warning match-in-path «vectorize»");
}

TEST(MatchInPath, ANotDependsOnTheCheckout) {
  EXPECT_THAT(lintsOf("CHECK-NOT: src\n", {preamble}), HasSubstr("1 warning match-in-path"));
  EXPECT_EQ(lintsOf("CHECK-NOT: trap\n", {preamble}), "1 hint match-in-path «trap»");
  EXPECT_EQ(lintsOf("CHECK: define\nCHECK-NOT: trap\n", {preamble}), "");
}

TEST(MatchInPath, NamingTheFileIsDeliberate) {
  for (const char *check : {"CHECK: vectorize.c\n", "CHECK: src/vec\n", "CHECK: ModuleID\n"})
    EXPECT_EQ(lintsOf(check, {preamble}), "") << check;
  EXPECT_EQ(lintsOf("CHECK: clang\n", {"\"/usr/bin/clang\" -cc1\n"}), "");
}

TEST(MatchInEcho, TheOutputQuotesTheCheck) {
  LintedExample example("int n; // CHECK: shadows\n",
                        {"warning: unused\n 1 | int n; // CHECK: shadows\n"});
  EXPECT_THAT(example.summary(), ElementsAre("1 warning match-in-echo «shadows»"));
  EXPECT_EQ(example.fixed(), "int n; // CHECK: {{s}}hadows\n");
}

TEST(MatchInEcho, OrAnotherCheck) {
  EXPECT_EQ(lintsOf("// CHECK: unused\n// CHECK-NOT: unused value\n",
                    {"1 | // CHECK-NOT: unused value\n"}),
            "1 warning match-in-echo «unused»");
}

TEST(MatchInEcho, ARealMatchComesFirst) {
  EXPECT_EQ(lintsOf("int n; // CHECK: shadows\n", {"n shadows m\n 1 | int n; // CHECK: shadows\n"}),
            "");
  EXPECT_EQ(lintsOf("; ERROR: bad\n", {"LLVM ERROR: bad\n"}, {"--check-prefix=ERROR"}), "");
}

TEST(NarrowNot, TheTextIsJustOutsideItsRange) {
  EXPECT_EQ(lintsOf("CHECK: finish\nCHECK-NOT: trap\n", {"trap\nfinish\n"}),
            "2 hint narrow-not «trap»");
  EXPECT_EQ(lintsOf("CHECK-NOT: trap\nCHECK: start\n", {"start\ntrap\n"}),
            "1 hint narrow-not «trap»");
}

TEST(NarrowNot, NotWhenTheTextIsExpectedOrInAnotherBlock) {
  EXPECT_EQ(lintsOf("CHECK: trap\nCHECK-NOT: trap\n", {"trap\nfinish\n"}), "");
  EXPECT_EQ(lintsOf("CHECK-LABEL: g:\nCHECK: finish\nCHECK-NOT: trap\n", {"trap\ng:\nfinish\n"}),
            "");
}

TEST(OutputLints, CallsShareOneDiagnostic) {
  EXPECT_EQ(lintsOf("RUN: a | FileCheck %s\nRUN: b | FileCheck %s -DX=1\nCHECK: vectorize\n",
                    {preamble, preamble}),
            "3 warning match-in-path «vectorize»");
}

} // namespace
} // namespace filecheck
