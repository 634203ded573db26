#include "core/text/text.h"

#include <gtest/gtest.h>

#include <random>

namespace filecheck {
namespace {

TEST(Text, SplitsLinesAtNewlinesOnly) {
  Text text("a\r\nb\rc\n");
  EXPECT_EQ(text.lineCount(), 3U);
  EXPECT_EQ(text.line(0), "a");
  EXPECT_EQ(text.line(1), "b\rc");
  EXPECT_EQ(text.line(2), "");
  EXPECT_EQ(text.lineEnding(0), "\r\n");
  EXPECT_EQ(text.lineEnding(2), "\n");
}

TEST(Text, ClampsPositions) {
  Text text("ab\r\ncd");
  EXPECT_EQ(text.offsetOf({0, 99}), 2U);
  EXPECT_EQ(text.offsetOf({99, 0}), 6U);
  EXPECT_EQ(text.positionOf(99), (Position{1, 2}));
}

TEST(Text, AppliesEditsInAnyOrder) {
  std::vector<TextEdit> edits{
      {onLine(1, {0, 1}), "X"}, {onLine(0, {1, 1}), "1"}, {onLine(0, {1, 1}), "2"}};
  EXPECT_EQ(applyEdits(Text("ab\ncd"), edits), "a12b\nXd");
}

TEST(Text, ReplacingEqualsRescanningAndTouchesOnlyTheChangedLines) {
  std::mt19937 random(1);
  auto pick = [&](uint32_t bound) { return static_cast<uint32_t>(random() % bound); };
  Text text;
  for (int step = 0; step < 2000; ++step) {
    std::string inserted;
    for (uint32_t size = pick(6); size > 0; --size)
      inserted += "ab\n"[pick(3)];
    Position start{pick(text.lineCount()), pick(4)};
    Text next = text.replaced({start, {start.line + pick(2), pick(4)}}, inserted);

    Text fresh{std::string(next.bytes())};
    ASSERT_EQ(next.lineCount(), fresh.lineCount());
    LineChange change = changedLines(text, next);
    for (uint32_t line = 0; line < fresh.lineCount(); ++line) {
      ASSERT_EQ(next.lineStart(line), fresh.lineStart(line));
      if (line < change.first) {
        ASSERT_EQ(next.line(line), text.line(line));
      } else if (line >= change.newEnd) {
        ASSERT_EQ(next.line(line), text.line(line - change.newEnd + change.oldEnd));
      }
    }
    text = next;
  }
}

} // namespace
} // namespace filecheck
