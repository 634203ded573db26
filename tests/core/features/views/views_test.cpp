#include "core/features/views/views.h"
#include "core/model/wording.h"
#include "core/script/script.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>

namespace filecheck {
namespace {

using testing::ElementsAre;

std::string withHints(std::string_view checks, std::vector<std::string> outputs,
                      uint32_t firstLine = 0) {
  Example example(checks, std::move(outputs));
  std::vector<TextEdit> edits;
  for (const InlayHint &hint : inlayHints(example.analysis, firstLine, UINT32_MAX))
    edits.push_back({{hint.position, hint.position}, fmt::format("<{}>", hint.label)});
  return example.applied(edits);
}

TEST(InlayHints, FollowCapturesAndExpressions) {
  EXPECT_EQ(
      withHints("CHECK: [[A:%.]] [[#N:]][[E:x*]]\nCHECK: [[A]] [[#N]] [[#N+1]]", {"%a 4\n%a 4 5"}),
      "CHECK: [[A:%.]]<%a> [[#N:]]<4>[[E:x*]]<\"\">\nCHECK: [[A]] [[#N]] [[#N+1]]<5>");
}

TEST(InlayHints, ListTheValuesOfCallsThatDiffer) {
  EXPECT_THAT(
      withHints("RUN: FileCheck %s\nRUN: FileCheck %s\nCHECK: [[A:.]][[B:.]]", {"ab", "ac"}),
      testing::EndsWith("[[A:.]]<a>[[B:.]]<b | c>"));
}

TEST(InlayHints, SkipFailuresAndLinesOutOfRange) {
  EXPECT_EQ(
      withHints("CHECK: [[A:a]]\nCHECK: store [[B:.]], 1\nCHECK: [[C:c]]", {"a\nstore b, 2\nc"}, 1),
      "CHECK: [[A:a]]\nCHECK: store [[B:.]], 1\nCHECK: [[C:c]]<c>");
}

TEST(InlayHints, CutLongValuesBetweenCharacters) {
  std::string start(31, 'x');
  EXPECT_EQ(listValues(std::vector{start + "é", std::string("a\nb")}), start + "… | a…");
}

TEST(Outline, ListsCommandsAndLiveLabelsWithTheirBlocks) {
  Example example("; «RUN: a |\\\n; RUN:  FileCheck %s»\n; «CHECK-LABEL: @f(\n; CHECK: a»\ncode\n"
                  "; DEAD-LABEL: @h(\n; «CHECK-LABEL: @g(»\n; CHECK-LABEL:");
  std::vector<OutlineEntry> entries = outline(example.document(), parseScript(example.text()));
  ASSERT_EQ(entries.size(), 3);
  EXPECT_EQ(entries[0].name, "a | FileCheck %s");
  EXPECT_EQ(entries[0].range, example.ranges[0]);
  EXPECT_EQ(entries[1].name, "@f(");
  EXPECT_EQ(entries[1].range, example.ranges[1]);
  EXPECT_EQ(entries[2].selection, example.ranges[2]);
}

TEST(Highlights, CoverEachPartOfALiveDirective) {
  Example example("; DEAD: a\n; CHECK: a{{b}}[[V:c]][[#N+1]]");
  constexpr std::array names{"head", "text", "regex", "definition", "use", "number", "mark"};
  std::vector<std::string> parts;
  for (const Highlight &part : highlights(example.document(), 0, UINT32_MAX))
    parts.push_back(
        fmt::format("{} {}", names[static_cast<size_t>(part.kind)], example.slice(part.range)));
  EXPECT_THAT(parts, ElementsAre("head CHECK:", "text a", "mark {{", "regex b", "mark }}",
                                 "mark [[", "definition V", "mark :", "regex c", "mark ]]",
                                 "mark [[#", "use N", "mark +", "number 1", "mark ]]"));
}

TEST(Highlights, NeverOverlapWhileADirectiveIsTyped) {
  std::string line = "B: A-NEXT: [[#%x,N:add(M,@LINE)]] [[V:a]]{{b}}[[V]] [[@LINE+1]]";
  for (size_t size = 0; size <= line.size(); ++size) {
    Example example(
        fmt::format("RUN: FileCheck %s --check-prefix=A\nRUN: FileCheck %s --check-prefix=B\n{}",
                    line.substr(0, size)));
    Position end;
    for (const Highlight &part : highlights(example.document(), 0, UINT32_MAX)) {
      EXPECT_TRUE(end <= part.range.start && part.range.start < part.range.end) << size;
      end = part.range.end;
    }
  }
}

} // namespace
} // namespace filecheck
