#include "tests/core/features/lints/linted.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string across(std::string_view definition, std::string_view label = "@second") {
  return fmt::format(
      "CHECK-LABEL: @first\nCHECK: {}\nCHECK-LABEL: {}\nCHECK: use [[T]]\nCHECK: again [[T]]\n",
      definition, label);
}

TEST(CrossLabelVariable, PointsAtTheDefinitionOnce) {
  LintedExample example(across("[[T:%.*]] = add"));
  ASSERT_THAT(example.summary(), ElementsAre("4 warning cross-label-variable «[[T]]»"));
  EXPECT_EQ(example.slice(example.diagnostics[0].notes.at(0).location.range), "[[T:%.*]]");
  EXPECT_THAT(example.fixed(), HasSubstr("use [[T:%.*]]\n"));
  EXPECT_EQ(lintsOf(example.fixed()), "");
}

TEST(CrossLabelVariable, CoversEveryKindOfLocal) {
  for (const char *definition :
       {"%[[T:.*]] = arith.addi", "[[T:.*]] = load", "%[[T:.*]]:2 = scf.for", "(%[[T:.*]]: i32)",
        "store i32 [[T:%.*]], ptr", "ldr [[T:r[0-9]+]], [sp]", "v_mov v[[T:[0-9]+]], 0"})
    EXPECT_THAT(lintsOf(across(definition)), HasSubstr("4 warning cross-label")) << definition;
  EXPECT_THAT(lintsOf(across("ldr [[T:r[0-9]+]]", "second:")), HasSubstr("cross-label"));
}

TEST(CrossLabelVariable, ExemptsWhatOutlivesAFunction) {
  for (const char *definition :
       {"!dbg [[T:![0-9]+]]", "!dbg ![[T:[0-9]+]]", "[[T:!.*]] = !{}", "call @f() #[[T:[0-9]+]]",
        "[[T:%.*]] = type { i8 }", "alloca [[T:%.*]], align 4", "getelementptr inbounds [[T:%.*]],",
        "call [[T:%.*]] @f", "[[T:@.*]] = global", "[[T:.*]] = private constant", "load @[[T:.*]]",
        "#[[T:.*]] = affine_map", "add [[T:i[0-9]+]]", "mov ([[T:%rdi|%rcx]])"})
    EXPECT_EQ(lintsOf(across(definition)), "") << definition;
}

TEST(CrossLabelVariable, ALabelInsideAFunctionEndsNothing) {
  for (const char *label : {"for.body:", "loop_exit:", "bb.1", "call void @g()"})
    EXPECT_EQ(lintsOf(across("[[T:%.*]] = add", label)), "") << label;
}

TEST(CrossLabelVariable, AnOperationMayNestInAnother) {
  auto lints = [](std::string_view first, std::string_view second) {
    return lintsOf(fmt::format(
        "CHECK-LABEL: {} @a\nCHECK: [[T:%.*]] = add\nCHECK-LABEL: {} @b\nCHECK: use [[T]]\n", first,
        second));
  };
  EXPECT_EQ(lints("calyx.component", "calyx.group"), "");
  EXPECT_THAT(lints("calyx.group", "calyx.group"), HasSubstr("cross-label"));
  EXPECT_THAT(lints("calyx.component", "hw.module"), HasSubstr("cross-label"));
}

const std::string redefining = "CHECK: %[[R:[0-9]+]] = add\nCHECK: ret %[[R:[0-9]+]]\n";

TEST(RedefinedVariable, WarnsOnceTheValuesDiffer) {
  EXPECT_EQ(lintsOf(redefining), "");
  EXPECT_EQ(lintsOf(redefining, {"%1 = add\nret %1\n"}), "");
  LintedExample example(redefining, {"%1 = add\nret %2\n"});
  ASSERT_THAT(example.summary(), ElementsAre("2 warning redefined-variable «[[R:[0-9]+]]»"));
  EXPECT_THAT(example.diagnostics[0].message, HasSubstr("as `2`; a use would require `1`"));
  EXPECT_THAT(example.fixed(0, 0), HasSubstr("ret %[[R]]\n"));
  EXPECT_THAT(example.fixed(0, 1), HasSubstr("ret %{{[0-9]+}}\n"));
}

TEST(RedefinedVariable, ReusingANameIsFine) {
  EXPECT_EQ(lintsOf("CHECK: [[T:%.*]] = add\nCHECK: [[T:%.*]] = sub\n", {"%1 = add\n%2 = sub\n"}),
            "");
  EXPECT_EQ(lintsOf("CHECK: [[T:%.]] = add\nCHECK: f [[T]]\nCHECK: g [[T:%.]]\nCHECK: h [[T]]\n",
                    {"%1 = add\nf %1\ng %2\nh %2\n"}),
            "");
  EXPECT_EQ(lintsOf(redefining, {"%1 = add\n}\ndefine @g() {\nret %2\n"}), "");
}

TEST(AfterDag, FollowsTheFurthestMatch) {
  const std::string group = "CHECK: top\nCHECK-DAG: left\nCHECK-DAG: right\n";
  const std::string same = group + "CHECK-SAME: red\n";
  EXPECT_EQ(lintsOf(same), "4 hint after-dag «CHECK-SAME:»");
  EXPECT_EQ(lintsOf(same, {"top\nleft\nright red\n"}), "4 hint after-dag «CHECK-SAME:»");
  EXPECT_EQ(lintsOf(same, {"top\nright\nleft red\n"}), "4 warning after-dag «CHECK-SAME:»");
  EXPECT_EQ(lintsOf(group + "CHECK-NEXT: ret\n"), "4 hint after-dag «CHECK-NEXT:»");
  EXPECT_EQ(lintsOf("CHECK: top\nCHECK-DAG: only\nCHECK-SAME: red\n"), "");
}

} // namespace
} // namespace filecheck
