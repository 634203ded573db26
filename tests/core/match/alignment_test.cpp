#include "core/match/alignment.h"

#include "core/match/output.h"
#include "core/syntax/check_file.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::Pair;

/// What the pattern has and what the line has, wherever they differ.
std::vector<std::pair<std::string, std::string>> disagreements(const std::string &text,
                                                               std::string_view line) {
  auto checks = CheckFile::read(Text("CHECK: " + text), {});
  const Pattern &pattern = checks->pattern(0);
  std::vector<std::string_view> expected(pattern.pieces.size());
  std::optional<Alignment> alignment =
      align(pattern, expected, line, {0, static_cast<uint32_t>(line.size())});
  std::vector<std::pair<std::string, std::string>> found;
  for (auto [ours, theirs] : alignment.value().differences)
    found.emplace_back(pattern.slice(ours), line.substr(theirs.begin, theirs.size()));
  return found;
}

TEST(Alignment, BlamesWholeTokens) {
  EXPECT_THAT(disagreements("store i32 128, ptr", "store i32 129, ptr %p"),
              ElementsAre(Pair("128", "129")));
}

TEST(Alignment, LetsBlocksStandForTheirText) {
  EXPECT_THAT(disagreements("[[V:%.*]] = add {{i[0-9]+}} 1, 2", "%sum = sub i8 1, 2"),
              ElementsAre(Pair("add", "sub")));
}

TEST(Output, MapsCollapsedBlanksBackToTheOriginal) {
  Output output("x\r\na \t b c\r\n");
  EXPECT_EQ(output.canonical(false).bytes(), "x\na b c\n");
  EXPECT_EQ(output.canonical(true).bytes(), "x\na \t b c\n");
  EXPECT_EQ(output.original().slice(output.originalRange({2, 5}, false)), "a \t b");
}

} // namespace
} // namespace filecheck
