#include "core/filecheck.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(MatchText, ListsMatchesInTheOrderOfTheChecks) {
  EXPECT_THAT(
      matchText("A: [[R:r.]] = 1\nA-NOT: x\nA-LABEL: end", "\nr1   = 1\nend", {"--check-prefix=A"}),
      FieldsAre(0, IsEmpty(),
                ElementsAre(FieldsAre(1, 2, "r1 = 1", ElementsAre(FieldsAre("R", "r1"))),
                            FieldsAre(3, 3, "end", IsEmpty()))));
}

TEST(MatchText, LeavesOutWhatOnlyRecoveryFinds) {
  EXPECT_THAT(matchText("CHECK: add 1\nCHECK: sub 1", "add 2\nsub 2"),
              FieldsAre(1, ElementsAre(FieldsAre(1, "expected `1`, found `2`")), IsEmpty()));
}

TEST(MatchText, ListsEveryMalformedDirective) {
  EXPECT_THAT(matchText("CHECK: {{\nCHECK: a\nCHECK:", "a"),
              FieldsAre(2, ElementsAre(FieldsAre(1, _), FieldsAre(3, _)), IsEmpty()));
}

TEST(MatchText, PutsFaultsOfTheCallOnLineZero) {
  EXPECT_THAT(matchText("CHECK: a", "a", {"--nope"}).errors,
              ElementsAre(FieldsAre(0, HasSubstr("--nope"))));
  EXPECT_THAT(matchText("CHECK: a", "").errors, ElementsAre(FieldsAre(0, HasSubstr("empty"))));
}

} // namespace
} // namespace filecheck
