#include "core/text/diff.h"

#include <gtest/gtest.h>

#include <random>

namespace filecheck {
namespace {

/// Each character is an item.
std::string marked(std::string_view before, std::string_view after) {
  std::vector<std::string> a, b;
  for (char c : before)
    a.emplace_back(1, c);
  for (char c : after)
    b.emplace_back(1, c);
  std::string text;
  for (DiffStep step : diff(a, b))
    text += step.isPair()                    ? a[step.before]
            : step.after == DiffStep::absent ? '-' + a[step.before]
                                             : '+' + b[step.after];
  return text;
}

TEST(Diff, PairsWhatIsEqual) {
  EXPECT_EQ(marked("", "a"), "+a");
  EXPECT_EQ(marked("abc", "axc"), "a-b+xc");
  EXPECT_EQ(marked("pabqz", "pxabqxz"), "p+xabq+xz");
}

TEST(Diff, KeepsNewItemsTogether) { EXPECT_EQ(marked("1ab2", "3axab4"), "-1+3+a+xab-2+4"); }

TEST(Diff, HasEachItemOfLongSequencesOnceAndInOrder) {
  std::mt19937 random(3);
  for (uint32_t kinds : {2, 100'000}) {
    std::vector<std::string> before, after;
    size_t kept = 0;
    for (int count = 0; count < 600; ++count) {
      std::string item = std::to_string(random() % kinds);
      uint32_t fate = random() % 10;
      if (fate != 0)
        before.push_back(item);
      if (fate != 1)
        after.push_back(item);
      kept += fate > 1;
    }
    uint32_t i = 0, j = 0, pairs = 0;
    for (DiffStep step : diff(before, after)) {
      ASSERT_TRUE(step.before == DiffStep::absent || step.before == i++);
      ASSERT_TRUE(step.after == DiffStep::absent || step.after == j++);
      ASSERT_TRUE(!step.isPair() || before[step.before] == after[step.after]);
      pairs += step.isPair();
    }
    EXPECT_EQ(std::pair(size_t{i}, size_t{j}), std::pair(before.size(), after.size()));
    EXPECT_GE(pairs, kinds > 2 ? kept : kept * 9 / 10);
  }
}

} // namespace
} // namespace filecheck
