#include "core/diagnose.h"
#include "tests/core/features/lints/linted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Expects that `pattern` misses `text`, and matches it once it is fixed to `right`.
void expectPosix(std::string_view pattern, std::string_view right, const std::string &text) {
  SCOPED_TRACE(pattern);
  LintedExample example(fmt::format("CHECK-NOT: {}\n", pattern), {text});
  EXPECT_THAT(example.summary(), ElementsAre(HasSubstr("1 warning perl-regex")));
  EXPECT_EQ(example.fixed(), fmt::format("CHECK-NOT: {}\n", right));
  EXPECT_THAT(LintedExample(example.fixed(), {text}).summary(),
              ElementsAre(HasSubstr("excluded-match")));
}

TEST(PerlRegex, OffersThePosixForm) {
  expectPosix("n={{\\d+}}", "n={{[0-9]+}}", "n=42");
  expectPosix("a{{\\s}}b", "a{{[[:space:]]}}b", "a b");
  expectPosix("n={{[:digit:]}}", "n={{[[:digit:]]}}", "n=4");
  expectPosix("%[[V:\\w]] =", "%[[V:[[:alnum:]_]]] =", "%x =");
  expectPosix("={{[\\d.]+}};", "={{[0-9.]+}};", "=1.5;");
  expectPosix("{{\\bor\\b}}", "{{[[:<:]]or[[:>:]]}}", "x or y");
}

TEST(PerlRegex, LeavesPosixAlone) {
  for (const char *pattern :
       {"\\d", "{{\\\\d}}", "{{[/\\\\]share}}", "{{[[:digit:]]\\.}}", "{{[]\\]}}"})
    EXPECT_EQ(lintsOf(fmt::format("CHECK: {}\n", pattern)), "") << pattern;
  EXPECT_EQ(lintsOf("CHECK{LITERAL}: {{\\d}}\n"), "");
  EXPECT_EQ(lintsOf("CHECK: a{{[ \\t]+}}b\n"), "1 hint perl-regex «\\t»");
}

TEST(PerlRegex, InFlagsButNotForThePythonTool) {
  EXPECT_EQ(lintsOf("RUN: t | FileCheck %s --implicit-check-not='r{{\\d}}'\nCHECK: a\n"),
            "1 warning perl-regex «\\d»");
  EXPECT_EQ(lintsOf("RUN: t | filecheck %s\nCHECK: {{\\d}}\n"), "");
}

TEST(LiteralBrackets, AnAttributeDefinesAVariable) {
  LintedExample example("CHECK-NOT: [[gnu::cold]] int\n");
  EXPECT_THAT(example.summary(), ElementsAre("1 warning literal-brackets «[[gnu::cold]]»"));
  EXPECT_EQ(example.fixed(), "CHECK-NOT{LITERAL}: [[gnu::cold]] int\n");
  EXPECT_EQ(lintsOf("CHECK: a.c[[COLUMN::[0-9]+]] [[sep::]]\n"), "");
}

TEST(LiteralBrackets, OtherBlocksKeepWorking) {
  LintedExample example("CHECK: [[gnu::cold]] {{.*}} f\n");
  EXPECT_EQ(lintsOf(example.fixed(), {"[[gnu::cold]] int f\n"}), "");
}

TEST(LiteralBrackets, ErrorsGetTheFixToo) {
  EXPECT_EQ(LintedExample("CHECK: [[nodiscard]] int\n").fixed(),
            "CHECK{LITERAL}: [[nodiscard]] int\n");
  EXPECT_EQ(LintedExample("CHECK: dense<[[1, 2], [3, 4]]>\n").fixed(),
            "CHECK{LITERAL}: dense<[[1, 2], [3, 4]]>\n");
  EXPECT_TRUE(LintedExample("CHECK: [[VALUE]]\n").diagnostics.at(0).fixes.empty());
}

TEST(CommentCloser, IsMovedOutOfThePattern) {
  LintedExample example("  /* CHECK-NOT: trap */\r\n");
  EXPECT_THAT(example.summary(), ElementsAre("1 warning comment-closer «*/»"));
  EXPECT_EQ(example.fixed(), "  /* CHECK-NOT: trap\r\n  */\r\n");
  EXPECT_EQ(lintsOf("/*\n * CHECK-NOT: trap */\n"), "2 warning comment-closer «*/»");
  EXPECT_EQ(lintsOf("<!-- CHECK: a -->\n"), "1 warning comment-closer «-->»");
  EXPECT_EQ(lintsOf("// CHECK: /* a */\n// CHECK-NOT: b */\n/* c */ // CHECK: d */\n"), "");
}

TEST(StrayColon, InsideALiveDirective) {
  EXPECT_EQ(LintedExample("CHECK-NOT:: trap\n").fixed(), "CHECK-NOT: trap\n");
  EXPECT_EQ(LintedExample("CHECK: a\nCHECK:NEXT: b\n").fixed(), "CHECK: a\nCHECK-NEXT: b\n");
  EXPECT_EQ(lintsOf("CHECK: a\nCHECK-SAME:: i32\nCHECK-NOT:::f\nCHECK: NEXT: b\n"), "");
}

TEST(ProseDirective, OffersAComment) {
  LintedExample example("// CHECK: a\n// Keep this CHECK: it guards the fast path\n");
  EXPECT_THAT(example.summary(), ElementsAre("2 warning prose-directive «CHECK:»"));
  EXPECT_EQ(example.fixed(), "// CHECK: a\n// COM: Keep this CHECK: it guards the fast path\n");
  EXPECT_EQ(lintsOf(example.fixed(), {"a\n"}), "");
}

TEST(ProseDirective, CodeBeforeADirectiveIsNoSentence) {
  EXPECT_EQ(lintsOf("f(a); // CHECK: this is the message\n"
                    "g(); // expected-note {{here}} CHECK: it is here\n"
                    "// XERR: the message says that CHECK: is empty\n"
                    "// 32-bit CHECK: ret i32 %x\n"),
            "");
}

TEST(ProseDirective, InARemark) {
  EXPECT_EQ(lintsOf("// FIXME: Add a CHECK: for the other path\n"),
            "1 warning prose-directive «CHECK:»");
}

TEST(ProseDirective, AFailingLineWithWordsBeforeItGetsTheFix) {
  EXPECT_EQ(LintedExample("; FIXME: CHECK: ret %x\n", {"nop\n"}).fixed(),
            "; COM: FIXME: CHECK: ret %x\n");
}

TEST(AmbiguousPrefix, EndsInASuffixOfAnother) {
  const std::string checks = "SEL: a\nSEL-NEXT: b\n";
  LintedExample example("RUN: t | FileCheck %s --check-prefixes=SEL,SEL-NEXT\n" + checks);
  EXPECT_THAT(example.summary(), ElementsAre("1 warning ambiguous-prefix «SEL-NEXT»"));
  EXPECT_EQ(example.fixed(), "RUN: t | FileCheck %s --check-prefixes=SEL\n" + checks);
  EXPECT_EQ(lintsOf("RUN: t | FileCheck %s --check-prefix=OS-NEXT\nOS-NEXT: a\n"), "");
}

TEST(TurningLintsOff, ForALine) {
  EXPECT_EQ(lintsOf("// filecheck-ignore(after-dag, perl-regex) the letter is meant\n"
                    "// CHECK: {{\\d}}\n"
                    "// filecheck-ignore(perl-regex) CHECK: {{\\s}}\n"
                    "// CHECK: {{\\w}}\n"
                    "// filecheck-ignore(after-dag)\n"
                    "// CHECK: {{\\S}}\n"),
            "4 warning perl-regex «\\w»\n6 warning perl-regex «\\S»");
}

TEST(TurningLintsOff, ForADeadPrefixOrAFile) {
  const std::string dead = "; OLD-LABEL: b\n; OLD: c\n";
  EXPECT_EQ(lintsOf("; CHECK: a\n; filecheck-ignore(dead-prefix)\n" + dead), "");
  EXPECT_EQ(lintsOf("; CHECK: {{\\d}}\n" + dead + "; filecheck-ignore-file(dead-prefix)\n"),
            "1 warning perl-regex «\\d»");
}

TEST(TurningLintsOff, InSettingsButNeverAnError) {
  Example example("; CHECK: {{\\d}}\n; filecheck-ignore(undefined-variable)\n; CHECK: [[V]]\n");
  EXPECT_THAT(example.summarise(diagnose(example.analysis, {{"perl-regex", "undefined-variable"}})),
              ElementsAre("3 undefined-variable «V»"));
}

} // namespace
} // namespace filecheck
