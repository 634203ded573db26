#include "core/script/compiletest.h"
#include "core/script/condition.h"
#include "core/script/implied_script.h"
#include "core/script/spelled_calls.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const HeaderFormat &rustcFormat() { return shippedHeaderFormats()[0]; }
const HeaderFormat &slangFormat() { return shippedHeaderFormats()[1]; }

std::vector<SpelledCall> headerCalls(const std::string &bytes, const HeaderFormat &format) {
  Text text(bytes);
  Header header = readHeader(text, format);
  if (header.calls.empty())
    return {};
  return findSpelledCalls(impliedScript(text, "/t/a.rs", header, ""), builtinSubstitutions({}),
                          "/t/a.rs")
      .calls;
}

std::vector<std::string> textsOf(const std::vector<FlagValue> &values) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), &FlagValue::text);
  return texts;
}

TEST(Header, GivesEachRevisionOfARustcTestACall) {
  auto calls = headerCalls("\xEF\xBB\xBF//@ revisions: x86 arm\r\n//@ filecheck-flags: -DV=%s;\r\n"
                           "//@[arm] filecheck-flags: --check-prefix SIMD\r\n// CHECK: x",
                           rustcFormat());
  ASSERT_EQ(calls.size(), 2U);
  EXPECT_THAT(textsOf(calls[0].call.flags().prefixes), ElementsAre("CHECK", "x86"));
  const Call &arm = calls[1].call;
  EXPECT_THAT(textsOf(arm.flags().prefixes), ElementsAre("CHECK", "arm", "SIMD"));
  EXPECT_EQ(arm.name, "revision arm");
  EXPECT_TRUE(arm.flags().allowUnusedPrefixes);
  EXPECT_EQ(arm.flags().definitions.at(0).text, "V=%s;");
  EXPECT_EQ(arm.locate(arm.flags().prefixes[2])->range, onLine(2, {41, 45}));
  EXPECT_THAT(headerCalls("//@ revisions: a b\nfn main() {}\n", rustcFormat()), IsEmpty());
}

TEST(Header, OnlyBlanksAndSingleQuotesSplitFlags) {
  auto calls =
      headerCalls("//@ filecheck-flags: --implicit-check-not=a|\"b\" --implicit-check-not 'c  d'\n",
                  rustcFormat());
  EXPECT_THAT(textsOf(calls.at(0).call.flags().implicitNots), ElementsAre("a|\"b\"", "c  d"));
}

TEST(Header, EachTestLineOfSlangIsACall) {
  std::string text =
      "//TEST:SIMPLE(filecheck=SPV): -target spirv\n"
      "// TEST(compute, vulkan):COMPARE_COMPUTE(filecheck-buffer=BUF,X):-vk\n"
      "//DISABLE_TEST:SIMPLE(filecheck=OFF):\n//DIAGNOSTIC_TEST:SIMPLE(diag=DIAG):\n";
  auto calls = headerCalls(text, slangFormat());
  ASSERT_EQ(calls.size(), 2U);
  EXPECT_THAT(textsOf(calls[1].call.flags().prefixes), ElementsAre("BUF"));
  EXPECT_EQ(calls[0].call.locate(calls[0].call.flags().prefixes[0])->range, onLine(0, {24, 27}));
  EXPECT_THAT(readHeader(Text(text), slangFormat()).otherPrefixes,
              testing::IsSupersetOf({"OFF", "DIAG"}));
  EXPECT_THAT(headerCalls("//TEST:SIMPLE:\n// CHECK: x\n", slangFormat()), IsEmpty());
}

TEST(Header, NamesTheFaultOfAPattern) {
  for (const HeaderFormat &format : shippedHeaderFormats())
    for (const std::string &line : format.lines)
      EXPECT_EQ(faultInHeaderLine(line), std::nullopt);
  for (const char *line :
       {"", "text", "[[PREFIX:(]]", "[[PREFIX]]", "[[PREFX:.*]]", "[[#PREFIX:]]"})
    EXPECT_NE(faultInHeaderLine(line), std::nullopt) << line;
}

TEST(Compiletest, ConditionsFollowTheCompiler) {
  std::vector<std::string> features = compiletest::featuresOf(
      "panic=\"unwind\"\ntarget_arch=\"x86_64\"\ntarget_env=\"gnu\"\ntarget_os=\"linux\"\ntarget_"
      "pointer_width=\"64\"\n",
      "host: x86_64-unknown-linux-gnu\nrelease: 1.90.0\nLLVM version: 20.1.8\n");
  auto runs = [&](const char *directive) {
    return evaluateCondition(compiletest::conditionOf({.directives = {"only-linux", directive}}),
                             features)
        .value();
  };
  for (const char *directive :
       {"only-x86_64", "only-64bit", "only-linux-gnu", "ignore-windows (no ELF)", "ignore-x86: why",
        "needs-unwind", "min-llvm-version: 20.1", "max-llvm-major-version: 20",
        "ignore-llvm-version: 18 - 19", "ignore-backends: gcc", "edition: 2021"})
    EXPECT_TRUE(runs(directive)) << directive;
  for (const char *directive :
       {"only-x86", "only-nightly", "ignore-x86_64-unknown-linux-gnu", "ignore-test",
        "needs-enzyme", "min-llvm-version: 21", "exact-llvm-major-version: 19",
        "ignore-llvm-version: 19 - 21", "aux-build:a.rs"})
    EXPECT_FALSE(runs(directive)) << directive;
}

} // namespace
} // namespace filecheck
