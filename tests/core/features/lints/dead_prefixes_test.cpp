#include "tests/core/features/lints/linted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(DeadPrefix, EachTypoIsFlaggedWithThePrefixMeant) {
  const std::string head = "// RUN: t | FileCheck %s --check-prefixes=K9,K9-NOUSE,K9-USE\n"
                           "// K9: a\n// K9-USE: b\n// K9-NOUSE: c\n";
  LintedExample example(head + "// K9-NO-USE-DAG: d\n// K9-NO-USE-DAG: e\n");
  EXPECT_THAT(example.summary(), ElementsAre("5 warning dead-prefix «K9-NO-USE-DAG: d»",
                                             "6 warning dead-prefix «K9-NO-USE-DAG: e»"));
  for (const Diagnostic &diagnostic : example.diagnostics) {
    EXPECT_TRUE(diagnostic.unnecessary);
    EXPECT_THAT(diagnostic.message, HasSubstr("did you mean `K9-NOUSE`?"));
  }
  EXPECT_EQ(example.fixed(1, 0), head + "// K9-NO-USE-DAG: d\n// K9-NOUSE-DAG: e\n");
  EXPECT_EQ(example.fixed(1, 1), head + "// K9-NOUSE-DAG: d\n// K9-NOUSE-DAG: e\n");
}

TEST(DeadPrefix, HundredsOfLinesAreRenamedOnlyForATypo) {
  auto firstFix = [](std::string_view prefix, int lines) {
    std::string text = "; RUN: t | FileCheck %s\n; CHECK: a\n";
    for (int line = 0; line < lines; ++line)
      text += fmt::format("; {}-NEXT: b\n", prefix);
    return LintedExample(text).diagnostics.at(0).fixes.at(0).title;
  };
  EXPECT_EQ(firstFix("GFX9", 50), "Use `CHECK` on all 50 lines");
  EXPECT_THAT(firstFix("GFX9", 600), StartsWith("Enable `GFX9`"));
  EXPECT_EQ(firstFix("CHEKC", 600), "Use `CHECK` on all 600 lines");
}

TEST(DeadPrefix, AWholePrefixIsOneWarningAndFadedStretches) {
  LintedExample example("; RUN: t | FileCheck %s --check-prefix=FAST\n; FAST: a\n"
                        "; CHECK-LABEL: f\n; CHECK: b\n; CHECK-NEXT: c\ncode\n"
                        "; CHECK: d\ncode ; CHECK: e\n");
  EXPECT_THAT(example.summary(),
              ElementsAre("3 warning dead-prefix «CHECK-LABEL: f»",
                          "4 hint dead-prefix «CHECK: b\n; CHECK-NEXT: c»",
                          "7 hint dead-prefix «CHECK: d»", "8 hint dead-prefix «CHECK: e»"));
  EXPECT_THAT(example.diagnostics[0].message, HasSubstr("its 5 lines; every call reads `FAST`"));
  EXPECT_EQ(lintsOf(example.fixed(0, 0)), "");
  EXPECT_THAT(example.fixed(0, 1), HasSubstr("FileCheck --check-prefix=CHECK %s"));
  EXPECT_EQ(lintsOf(example.fixed(0, 1)), "");
}

TEST(DeadPrefix, ThousandsOfLinesDoNotFloodTheList) {
  std::string text = "; CHECK: a\n";
  for (int line = 0; line < 2000; ++line)
    text += "; OLD-NEXT: b\ncode\n";
  LintedExample example(text);
  EXPECT_EQ(example.diagnostics.size(), 301U);
  EXPECT_EQ(std::ranges::count(example.diagnostics, Severity::Warning, &Diagnostic::severity), 1);
}

TEST(DeadPrefix, EnablingKeepsThePrefixesThatWereOn) {
  auto enabled = [](std::string_view flags, std::string_view checks) {
    LintedExample example(
        fmt::format("; RUN: t | FileCheck %s{}\n{}; ARM-DAG: b\n", flags, checks));
    const std::vector<Fix> &fixes = example.diagnostics.back().fixes;
    return example.applied(fixes.at(fixes.size() - 2).edits);
  };
  EXPECT_THAT(enabled("", "; CHECK: a\n"), HasSubstr("FileCheck --check-prefixes=CHECK,ARM %s\n"));
  EXPECT_THAT(enabled("", ""), HasSubstr("FileCheck --check-prefix=ARM %s\n"));
  EXPECT_THAT(enabled(" --check-prefixes=A,B", "; A: a\n; B: a\n"), HasSubstr("=A,B,ARM\n"));
}

TEST(DeadPrefix, ItsLinesCanBeDeleted) {
  LintedExample example("; CHECK: a\n; OLD: b\n; OLD-NEXT: c\nnop ; OLD: d\n");
  EXPECT_EQ(example.applied(example.diagnostics.at(0).fixes.back().edits), "; CHECK: a\nnop\n");
}

TEST(DeadPrefix, TheOnlyPrefixOfAFileIsNeverJustAHint) {
  for (const char *checks : {"; XCHECK: a\n", "; ARM: nop\n; ARM: ret\n"})
    EXPECT_THAT(lintsOf(checks, {}, {"--implicit-check-not=x"}), HasSubstr("1 warning dead-"));
}

bool hasCertainFix(std::string_view head) {
  LintedExample example(fmt::format("; CHECK: a\n; CHECK-ZBA: a\n; NEON: a\n; {} ret %x\n", head),
                        {}, {"--check-prefixes=CHECK,CHECK-ZBA,NEON"});
  return std::ranges::any_of(example.diagnostics.at(0).fixes, &Fix::certain);
}

TEST(DeadPrefix, OnlyWhatIsNoGuessIsCertain) {
  for (const char *head : {"CHEKC:", "CHCK-NEXT:", "CHECK_ZBA:", "CEHCK-ZBA:", "NOEN-NEXT:",
                           "CHECK-NXET:", "CHECK-NEX:", "CHECK-NTO:", "CHECK-NEXT", "check:"})
    EXPECT_TRUE(hasCertainFix(head)) << head;
  for (const char *head : {"CHECK-EXT:", "CHECK-SHA:", "CHECK-ZBB:", "CHECKA:", "XCHECK:", "NEOS:",
                           "CHECK-NAME:", "CHECK-NOP:", "CHECK-DAG-SAME:", "CHECK-NEXT2:"})
    EXPECT_FALSE(hasCertainFix(head)) << head;
}

TEST(DeadPrefix, AnotherWordIsNotSuggested) {
  for (const char *head : {"CHECK-EXT", "CHECK-SHA"}) {
    LintedExample example(fmt::format("; CHECK-ZBA: a\n; CHECK: a\n; {}: b\n", head), {},
                          {"--check-prefixes=CHECK,CHECK-ZBA"});
    EXPECT_THAT(example.diagnostics.at(0).message, testing::EndsWith("every call reads `CHECK`"));
  }
}

TEST(DeadPrefix, ASiblingIsNoTypo) {
  LintedExample example("; GFX10: a\n; GFX11: b\n; GFX11: c\n", {}, {"--check-prefix=GFX10"});
  EXPECT_THAT(example.summary(), ElementsAre(StartsWith("2 warning"), StartsWith("3 hint")));
  EXPECT_THAT(example.diagnostics[0].message, HasSubstr("nearest that one does is `GFX10`"));
}

TEST(DeadPrefix, APrefixThatResemblesASuffixIsStillAPrefix) {
  EXPECT_EQ(lintsOf("; CHECK: a\n; CHECK-NET: b\n; CHECK-NET-NEXT: c\n"),
            "2 warning dead-prefix «CHECK-NET: b»\n3 hint dead-prefix «CHECK-NET-NEXT: c»");
  EXPECT_EQ(lintsOf("; CHECK: a\n; CHECK-A-NEXT: b\n"), "2 warning dead-prefix «CHECK-A-NEXT: b»");
}

TEST(DeadPrefix, LinesSwitchedOffOnPurposeAreOnlyFaded) {
  for (const char *head : {"XCHECK:", "CHECKX-NEXT:", "CHECK-FIXME:", "TODO-NOT:", "DISABLED-DAG:"})
    EXPECT_EQ(lintsOf(fmt::format("; CHECK: a\n; {} b\n", head)),
              fmt::format("2 hint dead-prefix «{} b»", head));
  EXPECT_EQ(lintsOf("; RUN: t | FileCheck %s\n; RUNX: t | FileCheck %s --check-prefix=ARM\n"
                    "; CHECK: a\n; ARM-NEXT: b\n"),
            "4 hint dead-prefix «ARM-NEXT: b»");
}

TEST(DeadPrefix, SilentWhenARunLineNamesIt) {
  EXPECT_EQ(
      lintsOf("; RUN: t | FileCheck %s\n; RUN: grep ARM %s > %t\n; CHECK: a\n; ARM-NEXT: b\n"), "");
}

TEST(DeadPrefix, ACrossedOutPrefixIsOnlyAHint) {
  for (std::string word : {"xHECK", "C-HECK", "C_ECK", "CHECX"})
    EXPECT_EQ(lintsOf("; CHECK: a\n; " + word + ": %b\n"), "2 hint dead-prefix «" + word + ": %b»");
  EXPECT_EQ(lintsOf("; CHECK: a\n; CHECL: %b\n"), "2 warning dead-prefix «CHECL: %b»");
}

TEST(DeadPrefix, AMarkedPrefixIsOnlyAHint) {
  for (std::string word : {"_CHECK_", "CHECK-ARMx", "CHECK-ARM-NEXTx"})
    EXPECT_EQ(lintsOf("; CHECK: a\n; " + word + ": %b\n"), "2 hint dead-prefix «" + word + ": %b»");
  EXPECT_THAT(lintsOf("; CHECK: a\n; CHECK-Linux: %b\n"), StartsWith("2 warning"));
}

TEST(DeadPrefix, LinesThatAreAllPutOffAreOnlyAHint) {
  const std::string putOff = "; CHECK: a\n; TODO: fold this\n; CHCK-NEXT: b\n";
  LintedExample example(putOff);
  EXPECT_THAT(example.summary(), ElementsAre("3 hint dead-prefix «CHCK-NEXT: b»"));
  EXPECT_FALSE(std::ranges::any_of(example.diagnostics.at(0).fixes, &Fix::certain));
  EXPECT_THAT(lintsOf(putOff + "code\n; CHCK-NEXT: c\n"), HasSubstr("5 warning"));
  EXPECT_THAT(lintsOf("; CHECK: a\n; TODO: fold this\n; CHEKC-NEXT: b\n"), StartsWith("3 warning"));
}

TEST(DeadPrefix, OnlyAHintIfEveryCallIsMeantToFail) {
  EXPECT_EQ(lintsOf("; RUN: t | not FileCheck %s\n; ARM-NEXT: b\n"),
            "2 hint dead-prefix «ARM-NEXT: b»");
}

TEST(DeadPrefix, AStringHoldsNoComment) {
  EXPECT_EQ(lintsOf("// CHECK: a\nemit \"// ARM: {{0}}\"\n"), "");
  EXPECT_THAT(lintsOf("// CHECK: a\nemit \"x\" // ARM: {{0}}\n"), StartsWith("2 warning"));
}

TEST(DeadPrefix, ARemarkMayQuoteCode) {
  EXPECT_EQ(lintsOf("; CHECK: a\n; CRITICAL: Must use %[[ARG]] (an argument), not %0.\n"), "");
  EXPECT_EQ(lintsOf("; So this\n; CHECK-NOT range covers the module.\n; CHECK: a\n"), "");
}

TEST(DeadPrefix, AnyCallKeepsAPrefixAlive) {
  EXPECT_EQ(lintsOf("; RUN: t | FileCheck %s\n; RUN: t | not FileCheck %s \\\n"
                    "; RUN: --check-prefix=ARM\n; CHECK: a\n; ARM: {{\\d}}\n"),
            "");
}

} // namespace
} // namespace filecheck
