#include "core/features/navigation/navigation.h"
#include "core/features/rename/rename.h"
#include "core/syntax/check_file.h"
#include "tests/core/support/example.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::HasSubstr;

const std::string twoTargets = "RUN: t | FileCheck %s --check-prefixes=CHECK,X86\n"
                               "RUN: t | FileCheck %s --check-prefixes=CHECK,ARM\n";

void expectDefinitions(const std::string &marked) {
  Example example(marked);
  std::vector<Range> ranges;
  for (const Location &location : findDefinitions(example.document(), example.cursor))
    ranges.push_back(location.range);
  EXPECT_EQ(ranges, example.ranges) << marked;
}

/// The marked ranges are the references, and just what a rename changes.
void expectReferences(const std::string &marked) {
  Example example(marked);
  std::vector<Range> found, renamed;
  for (const Reference &reference : findReferences(example.document(), example.cursor))
    found.push_back(reference.location.range);
  EXPECT_EQ(found, example.ranges) << marked;
  RenameResult result = rename(example.document(), example.cursor, "FRESH").value();
  for (const FileEdit &edit : result.edits)
    renamed.push_back(edit.location.range);
  EXPECT_EQ(renamed, example.ranges) << result.refusal;
}

std::string refusal(const std::string &marked, std::string_view name) {
  Example example(marked);
  RenameResult result = rename(example.document(), example.cursor, name).value();
  EXPECT_EQ(result.edits.empty(), !result.refusal.empty());
  return result.refusal;
}

TEST(Definition, IsTheOneThatReaches) {
  expectDefinitions("CHECK: [[V:a]]\nCHECK: [[«V»:b]]\nCHECK: [[‸V]] [[V:c]]");
  expectDefinitions("CHECK: [[V:a]]\nCHECK: [[«V»:b]] [[‸V]]");
  expectDefinitions("CHECK: [[V:a]]\nCHECK-NOT: [[‸V]]\nCHECK: [[«V»:b]]");
  expectDefinitions("CHECK: [[#«N»:]]\nCHECK: [[#N:‸N+1]]");
  expectDefinitions("CHECK: [[«‸V»:a]]");
  expectDefinitions("CHECK: [[‸V]]");
}

TEST(Definition, DiffersByPrefix) {
  expectDefinitions(twoTargets + "X86: [[«V»:a]]\nARM: [[«V»:b]]\nCHECK: [[V‸]]");
  expectDefinitions(twoTargets + "X86: [[V:a]]\nARM: [[«V»:b]]\nARM: [[V‸]]\nCHECK: [[V]]");
}

TEST(Definition, CanBeAFlag) {
  expectDefinitions("RUN: t | FileCheck %s -D«V»=a\nCHECK: [[‸V]]");
  expectDefinitions("RUN: t | FileCheck %s '-D#%%x,«N»=1'\nCHECK: [[#‸N]]");
}

TEST(Definition, OfAPrefixIsTheFlagsThatEnableIt) {
  expectDefinitions(
      "RUN: t | FileCheck %s --check-prefixes=A,«B»\nRUN: t | FileCheck %s -check-prefix «B»\n"
      "A: a\n‸B-NEXT: b");
  expectDefinitions("RUN: t | «FileCheck» %s\n‸CHECK: a");
}

TEST(References, AreOneVariableAcrossPrefixes) {
  expectReferences(twoTargets + "X86: [[«‸V»:a]]\nARM: [[«V»:b]]\nCHECK: [[«V»]]\n"
                                "CHECK: [[V:c]]\nCHECK: [[V]]");
  expectReferences(twoTargets + "X86: [[«‸V»:a]] [[«V»]]\nARM: [[V:b]]\nARM: [[V]]\nCHECK: c");
}

TEST(References, CoverExpressionsAndFlags) {
  expectReferences("RUN: t | FileCheck %s -D#«N»=1 -D#M=«N»+«N» --implicit-check-not='[[#«N»]]'\n"
                   "CHECK: [[#max(«‸N», M) + «N»]]");
}

TEST(References, OfAPrefixCoverDirectivesAndFlags) {
  expectReferences("RUN: t | FileCheck %s --check-prefixes=«‸A»,A-B\n«A»: A\nA-B: b\n«A»-NEXT: c");
}

TEST(References, AreEmptyInCode) {
  Example example("CHECK: [[V:a]]\nint ‸V;");
  EXPECT_TRUE(findReferences(example.document(), example.cursor).empty());
  EXPECT_FALSE(prepareRename(example.document(), example.cursor));
  EXPECT_FALSE(rename(example.document(), example.cursor, "W"));
}

TEST(References, SurviveAHalfTypedLine) { expectReferences("CHECK: [[«V»:.*\nCHECK: [[«‸V»]]"); }

TEST(References, ANameInAMalformedBlockStaysInThatBlock) {
  Example example("CHECK: a[[#N:~b~~~~~~~A-B::b{2}(.*(,?a){{{(a-b)]][[V:[ab]");
  const Pattern &pattern = example.document().checks(0).pattern(0);
  ASSERT_FALSE(pattern.mentions.empty());
  for (const Mention &mention : pattern.mentions)
    EXPECT_TRUE(pattern.pieces.at(mention.piece).span.touches(mention.name.end));
}

TEST(Rename, RefusesAnInvalidName) {
  EXPECT_THAT(refusal("CHECK: [[‸V:a]]", "1x"), HasSubstr("not a variable name"));
  EXPECT_THAT(refusal("CHECK: [[‸V:a]]", "DRYRUN"), HasSubstr("lit would read"));
  EXPECT_THAT(refusal(twoTargets + "‸X86: a", "A B"), HasSubstr("not a prefix"));
  EXPECT_THAT(refusal(twoTargets + "‸X86: a", "NORUN"), HasSubstr("lit would read"));
}

TEST(Rename, RefusesToChangeWhatAUseReads) {
  EXPECT_THAT(refusal("CHECK: [[A:a]]\nCHECK: [[‸B:b]]\nCHECK: [[A]]", "A"),
              HasSubstr("line 3 would then read the definition on line 2"));
  EXPECT_THAT(refusal("CHECK: [[‸A:a]]\nCHECK: [[B:b]]\nCHECK: [[A]]", "B"), HasSubstr("line 3"));
  EXPECT_THAT(refusal("CHECK: [[‸A:a]]\nCHECK: [[#N:]]", "N"), HasSubstr("would break line 2"));
  EXPECT_THAT(refusal("RUN: t | FileCheck %s --enable-var-scope\nCHECK: [[$‸G:a]]\nCHECK-LABEL: f\n"
                      "CHECK: [[$G]]",
                      "G"),
              HasSubstr("lose its definition"));
  EXPECT_EQ(refusal("CHECK: [[A:a]] [[A]]\nCHECK: [[‸B:b]]\nCHECK: [[B]]", "A"), "");
}

TEST(Rename, RefusesWhenAMalformedBlockWouldLoseAName) {
  EXPECT_THAT(refusal("CHECK: [[#M:1numeric‸_block]]", "V"), HasSubstr("how line 1 is read"));
}

TEST(Rename, RefusesToChangeWhichLinesAreRead) {
  std::string checks = twoTargets + "CHECK: a\n‸X86: b\nARM: c\nOLD: d";
  EXPECT_THAT(refusal(checks, "CHECK"), HasSubstr("already has"));
  EXPECT_THAT(refusal(checks, "ARM"), HasSubstr("would change how RUN line 1 reads line 5"));
  EXPECT_THAT(refusal(checks, "OLD"), HasSubstr("line 6"));
  EXPECT_THAT(refusal(checks, "ARM-NEXT"), HasSubstr("line 4"));
}

TEST(Rename, OfTheDefaultPrefixAddsAFlag) {
  Example example("RUN: t | FileCheck %s\n‸CHECK: a");
  std::vector<TextEdit> edits;
  RenameResult result = rename(example.document(), example.cursor, "X86").value();
  edits.reserve(result.edits.size());
  for (const FileEdit &edit : result.edits)
    edits.push_back({edit.location.range, edit.newText});
  EXPECT_EQ(example.applied(edits), "RUN: t | FileCheck --check-prefix=X86 %s\nX86: a");
}

} // namespace
} // namespace filecheck
