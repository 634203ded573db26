#include "core/features/completion/completion.h"
#include "core/script/script.h"
#include "core/script/substitutions.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;

constexpr const char *output = "define void @f(i8 %x) {\n  %a = neg %x\n  %b = add %a, %x\n}\n"
                               "define void @g() {\n}\n";

std::vector<Completion> completionsOf(const Example &example) {
  return complete(example.analysis, example.cursor, parseScript(example.text()),
                  builtinSubstitutions({}));
}

/// The cursor's line after each completion.
std::vector<std::string> completed(std::string_view marked, std::vector<std::string> outputs = {},
                                   std::vector<std::string> flags = {}) {
  Example example(marked, std::move(outputs), std::move(flags));
  std::vector<std::string> lines;
  for (const Completion &completion : completionsOf(example))
    lines.emplace_back(Text(example.applied({&completion.edit, 1})).line(example.cursor.line));
  return lines;
}

TEST(CompleteHead, OffersEnabledPrefixesWithTheirSuffixes) {
  std::vector<std::string> flags{"--check-prefixes=CHECK,X86"};
  EXPECT_THAT(completed("// x86-n‸", {}, flags), ElementsAre("// X86-NEXT: ", "// X86-NOT: "));
  EXPECT_THAT(completed("; ‸", {}, flags), IsSupersetOf({"; CHECK: ", "; X86-LABEL: "}));
  EXPECT_THAT(completed("; CHECK-S‸NEXT: a"), ElementsAre("; CHECK-SAME: a"));
}

TEST(CompleteHead, LeavesCodeAndProseAlone) {
  for (const char *line : {"C‸", "int C‸", "// see C‸", "// The‸", "#‸", "  *C‸", "f(a,‸"})
    EXPECT_THAT(completed(fmt::format("// RUN: FileCheck %s\n{}", line)), IsEmpty()) << line;
}

TEST(CompleteVariable, OffersTheNearestFirstWithItsValue) {
  Example example("CHECK: i8 [[X:%.]]\nCHECK: [[A:%.]] =\nCHECK: add [[‸\nCHECK: [[LATE:.]]",
                  {output});
  std::vector<std::string> found;
  for (const Completion &completion : completionsOf(example))
    found.push_back(fmt::format("{} {}", completion.edit.newText, completion.detail));
  EXPECT_THAT(found, ElementsAre("A]] %a", "X]] %x", "#@LINE]] the number of this line"));
}

TEST(CompleteVariable, KnowsWhatIsInScopeWithoutAnOutput) {
  EXPECT_THAT(completed("CHECK: [[OLD:a]] [[$G:a]]\nCHECK-LABEL: f\nCHECK-NOT: [[NO:a]]\n"
                        "CHECK: [[HERE:a]] [[‸]]",
                        {}, {"--enable-var-scope"}),
              ElementsAre("CHECK: [[HERE:a]] [[HERE]]", "CHECK: [[HERE:a]] [[$G]]",
                          "CHECK: [[HERE:a]] [[#@LINE]]"));
  EXPECT_THAT(completed("CHECK: [[S:a]]\nCHECK: [[#1+‸", {}, {"-D#N=1"}),
              ElementsAre("CHECK: [[#1+N", "CHECK: [[#1+@LINE"));
  EXPECT_THAT(completed("CHECK: [[S:a]]\nCHECK: [[T:‸"), IsEmpty());
  EXPECT_THAT(completed("CHECK: [[S:a]]\nCHECK: {{[[‸"), IsEmpty());
}

TEST(CompleteVariable, NeedsADefinitionInEveryCallThatReadsTheLine) {
  EXPECT_THAT(completed("RUN: FileCheck %s --check-prefixes=ALL,A -DV=1\n"
                        "RUN: FileCheck %s --check-prefix=ALL -DV=2\nA: [[MINE:a]]\nALL: [[‸"),
              ElementsAre("ALL: [[V]]", "ALL: [[#@LINE]]"));
}

TEST(CompleteOutputLine, OffersWhatEachKindOfDirectiveCanMatch) {
  auto after = [](std::string_view line) {
    return completed(fmt::format("CHECK: @f(i8 [[X:%.]]\n{}", line), {output});
  };
  EXPECT_THAT(after("CHECK-NEXT:‸"), ElementsAre("CHECK-NEXT: [[A:%.*]] = neg [[X]]"));
  EXPECT_THAT(after("CHECK-SAME: ‸"), ElementsAre("CHECK-SAME: ) {"));
  EXPECT_THAT(after("CHECK-LABEL: ‸"), ElementsAre("CHECK-LABEL: define void @g("));
  EXPECT_THAT(after("CHECK: ‸\nCHECK-LABEL: define void @g"),
              ElementsAre("CHECK: [[A:%.*]] = neg [[X]]", "CHECK: [[B:%.*]] = add [[A:%.*]], [[X]]",
                          "CHECK: }"));
  EXPECT_THAT(after("CHECK: ad‸"), ElementsAre("CHECK: [[B:%.*]] = add [[A:%.*]], [[X]]"));
  EXPECT_THAT(after("CHECK-NOT: ‸"), IsEmpty());
  EXPECT_THAT(after("CHECK: ‸ neg"), IsEmpty());
}

TEST(CompleteOutputLine, OffersOnlyWhatMatchesInEveryCall) {
  EXPECT_THAT(completed("RUN: a | FileCheck %s\nRUN: b | FileCheck %s\nCHECK: ‸",
                        {"mine\nours\n", "theirs\nours\n"}),
              ElementsAre("CHECK: ours"));
}

TEST(CompleteScript, OffersFlagsOnlyToFileCheck) {
  EXPECT_THAT(completed("; RUN: opt | FileCheck %s --‸"),
              Contains("; RUN: opt | FileCheck %s --match-full-lines"));
  EXPECT_THAT(completed("; RUN: opt | %FileCheck \\\n; RUN: -‸"), Contains("; RUN: -D"));
  EXPECT_THAT(completed("; RUN: opt -‸ | FileCheck %s"), IsEmpty());
  EXPECT_THAT(completed("; RUN: FileCheck %s && opt -‸"), IsEmpty());
}

TEST(CompleteScript, OffersOnlyFlagsThatFileCheckTakes) {
  for (const Completion &flag : completionsOf(Example("RUN: FileCheck -‸")))
    if (!flag.label.starts_with("--dump-input")) {
      std::vector<std::string> words{fmt::format("{}{}", flag.label,
                                                 flag.label == "-D"          ? "A=1"
                                                 : flag.label.ends_with('=') ? "A"
                                                                             : ""),
                                     "t"};
      EXPECT_FALSE(parseCommandLine(words).error) << flag.label;
    }
}

TEST(CompleteScript, OffersThePrefixesThatTheFileUses) {
  EXPECT_THAT(completed("; RUN: FileCheck --check-prefixes=A,‸\n; A: a\n; B-64-NEXT: b\n; TODO: c"),
              ElementsAre("; RUN: FileCheck --check-prefixes=A,B-64"));
}

TEST(CompleteScript, OffersSubstitutions) {
  EXPECT_THAT(completed("RUN: %clang_c‸"), Contains("RUN: %clang_cc1"));
  EXPECT_THAT(completed("DEFINE: %{mine} = a\nRUN: a=%{m‸\nDEFINE: %{more} = b"),
              ElementsAre("RUN: a=%{mine}"));
}

} // namespace
} // namespace filecheck
