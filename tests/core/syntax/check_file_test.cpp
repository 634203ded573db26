#include "core/syntax/check_file.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

std::shared_ptr<const CheckFile> checksOf(std::string text, const Flags &flags = {}) {
  return CheckFile::read(Text(std::move(text)), flags);
}

TEST(CheckFile, ReadsEachKindOfHead) {
  using enum Directive::Kind;
  auto checks = checksOf("CHECK: a\n// CHECK-NEXT: b\nx; CHECK-SAME{LITERAL}: [[c\nCHECK-EMPTY:\n"
                         "CHECK-NOT: d\nCHECK-DAG: e\nCHECK-LABEL: f\nCHECK-COUNT-3: g");
  auto is = [](Directive::Kind kind) { return Field(&Directive::kind, kind); };
  EXPECT_THAT(checks->directives, ElementsAre(is(Plain), is(Next), is(Same), is(Empty), is(Not),
                                              is(Dag), is(Label), is(Plain)));
  EXPECT_EQ(checks->directives.back().count, 3);
  EXPECT_THAT(checks->problems, IsEmpty());
}

TEST(CheckFile, PassesOverCommentsRunLinesAndLongerWords) {
  EXPECT_THAT(
      checksOf("COM: CHECK: a\nRUN: echo CHECK: b\nXCHECK: c\nCHECK-NXET: d\nCHECK e")->directives,
      IsEmpty());
}

TEST(CheckFile, CutsAPatternIntoPieces) {
  using enum Piece::Kind;
  auto checks = checksOf("CHECK:  a{{b+}}[[V:c]][[V]][[#N:]] \t");
  const Pattern &pattern = checks->pattern(0);
  auto is = [](Piece::Kind kind) { return Field(&Piece::kind, kind); };
  auto has = [](Mention::Role role) { return Field(&Mention::role, role); };
  EXPECT_EQ(pattern.text, "a{{b+}}[[V:c]][[V]][[#N:]]");
  EXPECT_THAT(pattern.pieces, ElementsAre(is(Text), is(Regex), is(Capture), is(Use), is(Number)));
  EXPECT_THAT(pattern.mentions,
              ElementsAre(has(Mention::Role::Definition), has(Mention::Role::BackReference),
                          has(Mention::Role::Definition)));
}

TEST(CheckFile, RefusesWhatFileCheckRefuses) {
  for (const char *text : {"CHECK:", "CHECK-NEXT: a", "CHECK: {{a", "CHECK: {{(}}", "CHECK: [[1]]",
                           "CHECK-LABEL: [[V:a]]", "CHECK-COUNT-0: a", "CHECK-DAG-NOT: a", "none"})
    EXPECT_TRUE(checksOf(text)->refusal()) << text;
}

TEST(CheckFile, ReadsOnlyItsPartAndNumbersItsLines) {
  auto checks = CheckFile::read(Text("CHECK: a\n--- b\nCHECK: b\n--- c\nCHECK: c"), {}, {2, 3});
  ASSERT_EQ(checks->directives.size(), 1);
  EXPECT_EQ(checks->lineNumber(checks->directives.front()), 1);
}

TEST(CheckFile, StaysTheSameObjectWhileItsDirectivesDo) {
  Text before("CHECK: a\ncode\n"), code("CHECK: a\nmore\n"), check("CHECK: b\ncode\n");
  auto checks = CheckFile::read(before, {});
  EXPECT_EQ(CheckFile::reread(checks, code, changedLines(before, code)), checks);
  EXPECT_EQ(CheckFile::reread(checks, check, changedLines(before, check))->pattern(0).text, "b");
}

} // namespace
} // namespace filecheck
