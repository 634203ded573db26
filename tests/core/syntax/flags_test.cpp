#include "core/syntax/flags.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

CommandLine parsed(std::string_view words) { return parseCommandLine(splitOptions(words)); }

TEST(Flags, MeanTheSameInEverySpelling) {
  Flags flags = parsed("t --check-prefixes=A,B -DX=1").flags;
  EXPECT_TRUE(flags.enables("B"));
  EXPECT_FALSE(flags.enables("CHECK"));
  EXPECT_EQ(parsed("-check-prefix A t --check-prefix=B -DX=1").flags, flags);
}

TEST(Flags, KnowWhereEachValueIsSpelled) {
  FlagValue prefix = parsed("t --check-prefixes=A,B").flags.prefixes.back();
  EXPECT_EQ(prefix.argument, 1);
  EXPECT_EQ(prefix.offset, std::string_view("--check-prefixes=A,").size());
  EXPECT_TRUE(parsed("t").flags.hasDefaultPrefix());
}

TEST(Flags, GiveFileChecksStatusForAMistake) {
  EXPECT_EQ(parsed("t --no-such-flag").error.value().status, 1);
  EXPECT_EQ(parsed("t --check-prefixes=A,A").error.value().status, 2);
  EXPECT_EQ(parsed("t --check-prefix=RUN").error.value().status, 2);
}

TEST(Flags, AreSplitAtBlanksOutsideQuotes) {
  EXPECT_THAT(splitOptions(" -v  '-DA=b c' \"\\\"\""), testing::ElementsAre("-v", "-DA=b c", "\""));
}

} // namespace
} // namespace filecheck
