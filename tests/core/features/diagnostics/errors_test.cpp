#include "core/diagnose.h"
#include "tests/core/support/example.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Expects one error, on the marked range, whose message holds `words`.
Diagnostic expectError(std::string_view checks, std::string_view code, const std::string &words,
                       std::vector<std::string> outputs = {}) {
  SCOPED_TRACE(checks);
  Example example(checks, std::move(outputs));
  std::vector<Diagnostic> errors = findErrors(example.analysis);
  EXPECT_EQ(errors.size(), 1U) << testing::PrintToString(errors);
  errors.resize(1);
  EXPECT_EQ(errors[0].range, example.ranges.at(0));
  EXPECT_EQ(errors[0].code, code);
  EXPECT_THAT(errors[0].message, HasSubstr(words));
  return errors[0];
}

TEST(StaticErrors, MalformedDirectives) {
  for (auto [checks, words] : std::initializer_list<std::pair<const char *, const char *>>{
           {"CHECK: a «[[V:.*»", "no `]]`"},
           {"CHECK: a «{{.*»", "no `}}`"},
           {"CHECK: «[[V] a»", "single `]`"},
           {"CHECK: «[[a b]]» [[V:.*]]", "space"},
           {"CHECK: {{a  .*«?»}}", "lazy"},
           {"CHECK: [[#«pow»(1, 2)]]", "no function `pow`"},
           {"CHECK: [[#«add(1)»]]", "two arguments"},
           {"CHECK: [[#«09»]]", "base 8"},
           {"CHECK: [[#«@FILE»]]", "pseudo"},
           {"CHECK: [[#N:]] [[#«N»]]", "line that defines it"},
           {"CHECK: [[#N:]]\nCHECK: [[«N»:.*]]", "already a numeric"},
           {"CHECK: [[#%x,N:]]\nCHECK: [[#%d,«N»:]]", "`%x`"},
           {"CHECK: [[#%x,N:]]\nCHECK: «[[#N+@LINE]]»", "different formats"},
           {"«CHECK:»", "empty"},
           {"CHECK: a\n«CHECK-EMPTY:» b", "no pattern"},
           {"CHECK-DAG: a\n«CHECK-NEXT:» b", "earlier"},
           {"«CHECK-LABEL:» [[F:.*]]", "label"},
           {"«CHECK-COUNT-0:» a", "positive"},
           {"«CHECK-NOT-DAG:» a", "combined"}})
    expectError(checks, "malformed-directive", words);
}

TEST(StaticErrors, OffersTheDashForAnUnderscore) {
  std::string checks = "CHECK: a\n«CHECK_NEXT:» b";
  Diagnostic error = expectError(checks, "malformed-directive", "`-`");
  EXPECT_EQ(Example(checks).applied(error.fixes.at(0).edits), "CHECK: a\nCHECK-NEXT: b");
}

TEST(StaticErrors, UndefinedVariables) {
  for (auto [checks, words] : std::initializer_list<std::pair<const char *, const char *>>{
           {"CHECK: [[«V»]]", "`V` is not defined"},
           {"CHECK: [[«V»]]\nCHECK: [[V:.*]]", "yet"},
           {"CHECK: [[#N:]]\nCHECK: [[«N»]]", "write `[[#N]]`"},
           {"CHECK-NOT: [[T:%.+]] = copy\nCHECK-NOT: drop [[«T»]]", "NOT"},
           {"RUN: t | FileCheck %s --enable-var-scope\nCHECK: [[V:a]] [[$G:b]]\nCHECK-LABEL: f\n"
            "CHECK: [[$G]] [[«V»]]",
            "--enable-var-scope"},
           {"RUN: t | FileCheck %s --check-prefixes=A,BOTH\nRUN: t | FileCheck %s "
            "--check-prefix=BOTH\n"
            "A: [[V:a]]\nBOTH: [[«V»]]",
            "in RUN line 2"}})
    expectError(checks, "undefined-variable", words);
}

TEST(StaticErrors, OffersTheNearestName) {
  std::string checks = "CHECK: [[SELF:a]] [[OTHER:b]]\nCHECK: [[«SLEF»]]";
  Diagnostic error = expectError(checks, "undefined-variable", "did you mean `SELF`", {"a b\na\n"});
  EXPECT_THAT(Example(checks).applied(error.fixes.at(0).edits), testing::EndsWith("[[SELF]]"));
}

TEST(StaticErrors, ANotSeesTheDefinitionsOfTheNextMatch) {
  EXPECT_THAT(findErrors(Example("CHECK-NOT: [[V]]\nCHECK: [[V:a]]").analysis), IsEmpty());
}

TEST(StaticErrors, FlagsAreMarkedOnTheRunLine) {
  expectError("RUN: t | FileCheck %s «--chek-prefix=A»\nCHECK: a", "bad-flag", "no flag");
  expectError("RUN: t | FileCheck %s -D«1X=a»\nCHECK: a", "bad-flag", "`-D`");
  expectError("RUN: t | FileCheck %s --check-prefixes=A,«B»\nA: a", "unused-prefix", "`B`");
}

TEST(Failures, OneFaultInSeveralCallsIsOneDiagnostic) {
  std::string checks = "RUN: t | FileCheck %s\nRUN: t | FileCheck %s\nRUN: t | FileCheck %s\n"
                       "CHECK: add r1, «4»";
  expectError(checks, "no-match", "in RUN lines 1 and 3", {"add r1, 5", "add r1, 4", "add r1, 5"});
  expectError(checks, "no-match", "found `6`\nin RUN line 2",
              {"add r1, 5", "add r1, 6", "add r1, 4"});
}

TEST(Failures, EmptyOutputAndNegatedCalls) {
  expectError("RUN: t | «FileCheck» %s\nCHECK: a", "empty-output", "--allow-empty", {""});
  expectError("RUN: t | not «FileCheck» %s\nCHECK: a", "unexpected-match", "`not`", {"a"});
  EXPECT_THAT(findErrors(Example("RUN: t | not FileCheck %s\nCHECK: a", {"b"}).analysis),
              IsEmpty());
}

TEST(Failures, AnExpensivePatternHasNoVerdict) {
  std::string checks = "CHECK: «[[A:(a*)*]][[B:(a*)*]][[A]][[B]]{{[bc]}}»";
  expectError(checks, "too-expensive", "no verdict", {std::string(100, 'a')});
}

TEST(Failures, BadArithmetic) {
  expectError("CHECK: [[#N:]]\nCHECK: «[[#N-5]]»", "bad-arithmetic", "negative", {"1 4"});
}

TEST(Failures, AreInformationWhenExpected) {
  EXPECT_THAT(diagnose(Example("CHECK: a", {"b"}).analysis, {.failureExpected = true}),
              ElementsAre(testing::Field(&Diagnostic::severity, Severity::Information)));
}

} // namespace
} // namespace filecheck
