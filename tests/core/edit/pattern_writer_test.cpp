#include "core/edit/pattern_writer.h"
#include "core/text/characters.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

namespace filecheck {
namespace {

using testing::ElementsAre;

/// The patterns for the output's lines from `first` on, written at the cursor.
std::vector<std::string> patterns(std::string_view checks, std::string output, uint32_t first,
                                  std::vector<std::string> flags = {}) {
  Example example(checks, {std::move(output)}, std::move(flags));
  const Trace &trace = *example.analysis.results[0].recovered;
  PatternWriter writer(example.document(), trace);
  writer.moveBefore(trace.checks->firstFrom(example.cursor.line));
  CaptureNames names(example.document(), example.cursor.line);
  std::vector<std::string> written;
  for (uint32_t line = first; line < trace.text().lineCount(); ++line)
    written.push_back(writer.writeLine(line, names));
  return written;
}

std::string escaped(std::string_view text) { return escapePattern(Example("").document(), text); }

TEST(PatternWriter, CapturesValuesAndBlocksButNotTypesOrStrings) {
  EXPECT_THAT(patterns("", R"(define %T @f(ptr byval(%T) %p.addr) #0 {
  %1 = load %T, ptr %p.addr, !tbaa !7
  call void asm "mov %1, %eax"()
  br label %2
2:        ; preds = %0
  ret %T %1)",
                       0),
              ElementsAre("define %T @f(ptr byval(%T) [[P_ADDR:%.*]]) #{{[0-9]+}} {",
                          "[[LOAD:%.*]] = load %T, ptr [[P_ADDR]], !tbaa !{{[0-9]+}}",
                          R"(call void asm "mov %1, %eax"())", "br label %[[BB:.*]]",
                          "[[BB]]:", "ret %T [[LOAD]]"));
}

TEST(PatternWriter, UsesTheVariablesThatHoldValuesInTheFilesOwnStyle) {
  EXPECT_THAT(patterns("CHECK: @f(i32 %[[X:.*]], i32 %y[[#N:]])\n‸",
                       "define void @f(i32 %a, i32 %y7) {\n  %b = add i32 %a, %y7\n  ret i32 7", 1),
              ElementsAre("%[[B:.*]] = add i32 %[[X]], %y[[#N]]", "ret i32 7"));
}

TEST(PatternWriter, DoesNotTakeAnotherFunctionsValueForItsOwn) {
  EXPECT_THAT(patterns("CHECK: [[V:%.*]] = load i8, ptr [[G:@.*]]\n‸",
                       "define void @f() {\n  %1 = load i8, ptr @g\n}\n"
                       "define void @h() {\n  %1 = load i8, ptr @g",
                       4),
              ElementsAre("[[LOAD:%.*]] = load i8, ptr [[G]]"));
}

TEST(PatternWriter, CapturesAgainWhatASiblingRegionDefinesAgain) {
  EXPECT_THAT(patterns("", "func.func @f() {\n  %0 = a.x\n  use %0\n  %0:2 = a.y\n  use %0#1", 1),
              ElementsAre("%[[X:.*]] = a.x", "use %[[X]]", "%[[Y:.*]]:2 = a.y", "use %[[Y]]#1"));
}

TEST(PatternWriter, KeepsRegistersAndLoosensOnlyTheFunctionsNumberInALabel) {
  EXPECT_THAT(patterns("CHECK: movl %edi, [[R:%e..]]\n‸",
                       "\t.text\nf:\n\tmovl\t%edi, %eax\n\taddl\t%esi, %eax\n\tje\t.LBB12_3", 3),
              ElementsAre("addl %esi, [[R]]", "je .LBB{{[0-9]+}}_3"));
}

TEST(PatternWriter, LeavesOutWhatDiffersFromRunToRun) {
  EXPECT_THAT(
      patterns("", "Decl 0x55712ac2fc98 </home/me/a.c:1> 0x10 \"/a/b/c\" /dev/null a/b/c/d", 0),
      ElementsAre(
          "Decl 0x{{[0-9a-f]+}} <{{.*}}a.c:{{[0-9]+}}> 0x10 \"{{.*}}c\" /dev/null a/b/c/d"));
}

TEST(PatternWriter, AvoidsNamesThatWouldChangeAnotherLinesMeaning) {
  EXPECT_THAT(patterns("CHECK: [[OLD:d]] \nCHECK-LABEL: e\nCHECK: [[NEAR:f]]\n‸CHECK-LABEL: x\n"
                       "CHECK: [[OLD]] [[FREE:.]] [[#N:]]",
                       "define void @f() {\n%old, %near, %free, %n, %check, %dry.run = x", 1),
              ElementsAre("[[OLD_2:%.*]], [[NEAR_2:%.*]], [[FREE:%.*]], [[N_2:%.*]], "
                          "[[CHECK_2:%.*]], [[DRY_RUN_VALUE:%.*]] = x"));
}

TEST(PatternWriter, RefersBackToNoMoreGroupsThanFileCheckAllows) {
  EXPECT_THAT(patterns("", "%a, %b, %c, %d, %e, %f, %g, %h, %i, %j = op %i, %j", 0),
              ElementsAre(testing::EndsWith("[[J:%.*]] = op [[I]], %j")));
}

TEST(PatternText, EscapesBracketsAndBraces) {
  EXPECT_EQ(escaped("a[1] {x} [[0], [1]]"), R"(a[1] {x} {{\[\[}}0], [1]])");
  EXPECT_EQ(escaped("{{a}} {[[b"), R"({{[{][{]}}a}} {{[{]\[\[}}b)");
}

TEST(PatternText, KeepsOutputFromBecomingACommandADirectiveOrCode) {
  EXPECT_EQ(escaped("DRYRUN: x END. CHECK-NOT: y"), R"(DRYRUN{{:}} x END{{\.}} CHECK-NOT{{:}} y)");
  EXPECT_EQ(escaped("*/ expected-error \\"), R"(*{{/}} expected{{-}}error {{\\}})");
  EXPECT_EQ(escaped("é\r\xff"), "é{{..}}");
}

TEST(PatternText, AnyTextMatchesItsOwnPattern) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): it must repeat
  const std::vector<std::string> parts{"[", "]", "{", "}",  "\\", "%1",   "%a = ", " ", "CHECK",
                                       ":", "#", "*", "\"", "/",  "\xff", "é",     "$", "\x01"};
  for (int round = 0; round < 400; ++round) {
    std::string line = "x";
    for (size_t count = random() % 10; count > 0; --count)
      line += parts[random() % parts.size()];
    line = std::string(trim(line));
    std::string pattern = patterns("", line, 0, {"--match-full-lines"}).front();
    Example example(fmt::format("CHECK: {}", pattern), {line}, {"--match-full-lines"});
    ASSERT_EQ(example.analysis.results[0].status, 0) << line << " as " << pattern;
  }
}

std::string newLine(std::string_view marked) {
  Example example(marked);
  LineStyle style = styleAt(example.document(), 0, example.cursor.line);
  return style.line("CHECK-NEXT", "x");
}

TEST(LineStyle, CopiesTheNearestDirective) {
  EXPECT_EQ(newLine("  ;; CHECK: a\r\n‸\r\n"), "  ;; CHECK-NEXT: x\r\n");
  EXPECT_EQ(newLine("# CHECK:        a\n‸"), "# CHECK-NEXT:   x\n");
  EXPECT_EQ(newLine("//       CHECK: a\n‸"), "//  CHECK-NEXT: x\n");
  EXPECT_EQ(newLine("/*\n * CHECK: a\n‸ */"), " * CHECK-NEXT: x\n");
}

TEST(LineStyle, StartsACommentOfItsOwnAwayFromABlockCommentOrCode) {
  EXPECT_EQ(newLine("/*\n * CHECK: a\n */\n‸"), "// CHECK-NEXT: x\n");
  EXPECT_EQ(newLine("@ RUN: FileCheck %s\nnop @ CHECK: a\n‸"), "@ CHECK-NEXT: x\n");
}

TEST(LineStyle, InsertsAfterALastLineWithoutAnEnd) {
  Text text("a\r\nb");
  EXPECT_EQ(applyEdits(text, std::vector{insertLines(text, 2, "c\r\n")}), "a\r\nb\r\nc\r\n");
}

} // namespace
} // namespace filecheck
