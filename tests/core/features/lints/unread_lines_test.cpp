#include "core/diagnose.h"
#include "tests/core/features/lints/linted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::HasSubstr;

const std::string opening = "; CHECK: open\n\n";

/// Expects one faded warning on `line`, whose fix gives `right`.
void expectMended(std::string_view line, std::string_view code, std::string_view right) {
  SCOPED_TRACE(line);
  LintedExample example(fmt::format("{}{}\n", opening, line));
  ASSERT_EQ(example.diagnostics.size(), 1U);
  EXPECT_THAT(example.summary()[0], testing::StartsWith(fmt::format("3 warning {}", code)));
  EXPECT_TRUE(example.diagnostics[0].unnecessary);
  EXPECT_EQ(example.fixed(), fmt::format("{}{}\n", opening, right));
  EXPECT_EQ(lintsOf(example.fixed()), "");
}

TEST(UnreadLines, MissingOrStrayColon) {
  expectMended("; CHECK-NEXT shut", "missing-colon", "; CHECK-NEXT: shut");
  expectMended("; CHECK shut", "missing-colon", "; CHECK: shut");
  expectMended("; CHECK : shut", "missing-colon", "; CHECK: shut");
  expectMended("; CHECK; shut", "missing-colon", "; CHECK: shut");
  expectMended("// CHECK-NOT :shut", "missing-colon", "// CHECK-NOT:shut");
  expectMended("# CHECK-EMPTY", "missing-colon", "# CHECK-EMPTY:");
  expectMended("; CHECK{LITERAL} [[a]]", "missing-colon", "; CHECK{LITERAL}: [[a]]");
  expectMended("nop # CHECK-NEXT nop", "missing-colon", "nop # CHECK-NEXT: nop");
  expectMended("CHECK-NEXT shut", "missing-colon", "CHECK-NEXT: shut");
}

TEST(UnreadLines, ACountWithoutItsColonIsAnErrorWithTheSameFix) {
  EXPECT_EQ(LintedExample("; CHECK-COUNT-2 nop\n").fixed(), "; CHECK-COUNT-2: nop\n");
  EXPECT_TRUE(LintedExample("; CHECK-COUNT-0 nop\n").diagnostics.at(0).fixes.empty());
}

TEST(UnreadLines, Misspellings) {
  expectMended("; CHEKC: shut", "dead-prefix", "; CHECK: shut");
  expectMended("; CHCK-NEXT: shut", "dead-prefix", "; CHECK-NEXT: shut");
  expectMended("; check: ret i32 %x", "dead-prefix", "; CHECK: ret i32 %x");
  expectMended("; CHECK-NXET: shut", "misspelled-directive", "; CHECK-NEXT: shut");
  expectMended("; Check-next: shut", "misspelled-directive", "; CHECK-NEXT: shut");
  expectMended("; CHECK-LABLE: shut", "misspelled-directive", "; CHECK-LABEL: shut");
  expectMended("; CHECK{LITTERAL}: shut", "misspelled-directive", "; CHECK{LITERAL}: shut");
  expectMended("; CHECK-DAG(literal): a", "misspelled-directive", "; CHECK-DAG{LITERAL}: a");
  expectMended("; CHECKNEXT: shut", "misspelled-directive", "; CHECK-NEXT: shut");
  expectMended("; CHECK NEXT: shut", "misspelled-directive", "; CHECK-NEXT: shut");
  expectMended("; CHECK=LABEL: shut", "misspelled-directive", "; CHECK-LABEL: shut");
  expectMended("; NEXT-CHECK: shut", "misspelled-directive", "; CHECK-NEXT: shut");
  expectMended("; CHECK-COUNT2: shut", "misspelled-directive", "; CHECK-COUNT-2: shut");
}

TEST(UnreadLines, InventedDirectives) {
  expectMended("; CHECK-NEXT-COUNT-2: a", "invented-directive", "; CHECK-COUNT-2: a");
  expectMended("; CHECK-DAG-SAME: a", "invented-directive", "; CHECK-SAME: a");
  expectMended("; CHECK-LITERAL: a", "invented-directive", "; CHECK{LITERAL}: a");
  expectMended("; CHECK-NEXT-LITERAL: a", "invented-directive", "; CHECK-NEXT{LITERAL}: a");
  LintedExample count(opening + "; CHECK-COUNT: a\n");
  EXPECT_THAT(count.summary(),
              testing::ElementsAre("3 warning invented-directive «CHECK-COUNT: a»"));
  EXPECT_THAT(count.diagnostics.at(0).message, HasSubstr("needs a number"));
}

TEST(UnreadLines, AnEnabledPrefixIsNotInvented) {
  EXPECT_EQ(lintsOf(opening + "; CHECK-LITERAL: a\n", {}, {"--check-prefixes=CHECK,CHECK-LITERAL"}),
            "");
}

TEST(UnreadLines, ProseAndCodeAreLeftAlone) {
  for (const char *line : {"; CHECK lines are below",
                           "; CHECK that it folds",
                           "; CHECK-NEXT is too strict here",
                           "; CHECK-NOT lines follow.",
                           "; CHECK-DAG, since the order varies",
                           "; the CHECK above",
                           "; Check: that we do not crash",
                           "; Check the getter.",
                           "; NOTE: ret %x",
                           "; FIXME: {{a}}",
                           "; PR1234: crash",
                           "; COM: CHECK-NXET: a",
                           "CHECK(x);",
                           "// CHECK::run()",
                           "X86:",
                           "L1: nop",
                           "%ARM = add i32 %a, 1",
                           "; ARM version",
                           "; ARM uses mov r0, r1",
                           "; ARM has no %divide",
                           "; arm: nothing",
                           "int a; // MSVC: ldp d0,d1",
                           "// expected-error {{CHECK}}",
                           "; RUN the pass twice",
                           "; ABI: the callee is the owner"})
    EXPECT_EQ(lintsOf(fmt::format("; CHECK: a\n{}\n; ARM: b\n", line), {},
                      {"--check-prefixes=CHECK,ARM"}),
              "")
        << line;
}

TEST(UnreadLines, BareHeadsCountWhereDirectivesAreBare) {
  EXPECT_EQ(lintsOf("CHECK: a\nCHEKC: b\n"), "2 warning dead-prefix «CHEKC: b»");
  EXPECT_EQ(lintsOf("# CHECK: a\nCHECKS: b\n"), "");
}

TEST(UnreadLines, ByteOrderMarkAndCrLf) {
  LintedExample example("\xEF\xBB\xBF; CHECK-NXET: a\r\n; CHECK: b\r\n");
  EXPECT_THAT(example.summary(),
              testing::ElementsAre("1 warning misspelled-directive «CHECK-NXET: a»"));
  EXPECT_EQ(example.fixed(), "\xEF\xBB\xBF; CHECK-NEXT: a\r\n; CHECK: b\r\n");
}

TEST(UnreadLines, LongerPrefixHidesASuffix) {
  EXPECT_EQ(lintsOf("; CHECK: a\n; CHECK-NO: b\n; CHECK-NOT: c\n", {},
                    {"--check-prefixes=CHECK,CHECK-NO"}),
            "3 warning ambiguous-prefix «CHECK-NOT: c»");
}

TEST(UnreadLines, UnknownFlagsSilenceWhatAPrefixCouldExplain) {
  EXPECT_EQ(lintsOf("// RUN: t | FileCheck %s --check-prefixes=CHECK,CHECK-%os\n// CHECK: a\n"
                    "// CHECK-linux-NEXT: b\n// CHECK-NET: c\n// CHECK-NEXT d\n"),
            "5 warning missing-colon «CHECK-NEXT d»");
}

TEST(UnreadLines, RunLineWithoutItsColon) {
  LintedExample example("// RUN: t | FileCheck %s\n// RUN t -O2 | FileCheck %s --check-prefix=O2\n"
                        "// CHECK: a\n// O2-NEXT: b\n");
  EXPECT_THAT(example.summary(),
              testing::ElementsAre(HasSubstr("2 warning missing-colon"), HasSubstr("4 hint")));
  EXPECT_THAT(example.fixed(), HasSubstr("// RUN: t -O2"));
}

std::vector<Diagnostic> withoutCalls(std::string text) {
  auto document =
      std::make_shared<Document>(std::make_shared<Text>(std::move(text)), std::vector<Call>());
  return diagnose(analyse(document, {}));
}

TEST(NeverChecked, OneWarningForTheFile) {
  std::vector<Diagnostic> found = withoutCalls("// RUN: t %s\n// CHECK: a\n// CHECK-NEXT: b\n");
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, "never-checked");
  EXPECT_EQ(found[0].severity, Severity::Warning);
  EXPECT_EQ(found[0].range.start.line, 1U);
}

TEST(NeverChecked, BlamesTheRunLineOrThePipe) {
  std::string text = "// RUN t %s | FileCheck %s\n// CHECK: a\n// CHECK: b\n";
  std::vector<Diagnostic> found = withoutCalls(text);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].code, "never-checked");
  EXPECT_EQ(applyEdits(Text(text), found[0].fixes.at(0).edits), "// RUN:" + text.substr(6));
  EXPECT_THAT(withoutCalls("// RUN: t %s FileCheck %s\n// CHECK: a\n").at(0).message,
              HasSubstr("`|`"));
}

TEST(NeverChecked, SilentWhereTheChecksMayBeReadOtherwise) {
  EXPECT_TRUE(withoutCalls("// CHECK: a\n").empty());
  EXPECT_TRUE(withoutCalls("// RUN: t | FileCheck %t.checks\n// CHECK: a\n").empty());
  EXPECT_TRUE(withoutCalls("// RUN: t %s\n// NOTE: a\n// ABI: b\n").empty());
}

} // namespace
} // namespace filecheck
