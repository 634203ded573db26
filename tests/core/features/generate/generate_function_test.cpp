#include "core/features/generate/generate.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view twoRuns = "// RUN: a | FileCheck %s --check-prefixes=CHECK,A\n"
                                     "// RUN: b | FileCheck %s --check-prefixes=CHECK,B\n";

std::string function(std::string_view name, std::string_view body = "  ret void\n") {
  return fmt::format("define void @{}() {{\n{}}}\n", name, body);
}

std::vector<Fix> offered(const Example &example) {
  return writeFunctionChecks(example.analysis, example.cursor.line);
}

/// The text after the one action that is offered at the cursor.
std::string written(std::string_view marked, std::vector<std::string> outputs,
                    std::vector<std::string> flags = {}) {
  Example example(marked, std::move(outputs), std::move(flags));
  std::vector<Fix> fixes = offered(example);
  return fixes.size() == 1 ? example.applied(fixes[0].edits)
                           : fmt::format("{} actions", fixes.size());
}

TEST(GenerateFunction, WritesLlvmChecksInsideTheFunction) {
  EXPECT_EQ(
      written("; RUN: opt | FileCheck %s\ndefine i32 @f(i32 %x) {\n  ‸ret i32 0\n}\n",
              {"define i32 @f(i32 %x) {\nentry:\n  br label %exit\n\nexit:  ; preds = %entry\n"
               "  %0 = add i32 %x, 1\n  ret i32 %0\n}\n"}),
      R"(; RUN: opt | FileCheck %s
define i32 @f(i32 %x) {
; CHECK-LABEL: define i32 @f(
; CHECK-SAME:  i32 [[X:%.*]]) {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[EXIT:.*]]
; CHECK:       [[EXIT]]:
; CHECK-NEXT:    [[ADD:%.*]] = add i32 [[X]], 1{{$}}
; CHECK-NEXT:    ret i32 [[ADD]]
; CHECK-NEXT:  }
  ret i32 0
}
)");
}

TEST(GenerateFunction, WritesMlirChecksAboveTheFunction) {
  EXPECT_EQ(written("module {\n  func.func @f(%a: i32)\n      -> i32 {\n  ‸}\n}\n",
                    {"module {\n  func.func @f(%arg0: i32) -> i32 {\n"
                     "    %0 = t.shape %arg0 [[0, 1]] : i32\n    return %0 : i32\n  }\n}\n"}),
            R"(module {
  // CHECK-LABEL: func.func @f(
  // CHECK-SAME:  %[[ARG0:.*]]: i32) -> i32 {
  // CHECK-NEXT:    %[[SHAPE:.*]] = t.shape %[[ARG0]] {{\[\[}}0, 1]] : i32
  // CHECK-NEXT:    return %[[SHAPE]] : i32
  // CHECK-NEXT:  }
  func.func @f(%a: i32)
      -> i32 {
  }
}
)");
}

TEST(GenerateFunction, WritesAssemblyWithALabelThatNoOtherEndsIn) {
  EXPECT_EQ(
      written("int inc(int x) {‸}\n",
              {"\t.text\nno_inc:\n\tret\ninc: # @inc\n\tincl\t%edi\n\n\tret\n.Lfunc_end1:\n"}),
      R"(// CHECK-LABEL: {{^}}inc:
// CHECK-NEXT:    incl %edi
// CHECK-EMPTY:
// CHECK-NEXT:    ret
int inc(int x) {}
)");
}

TEST(GenerateFunction, FindsWhatASourceFunctionBecame) {
  auto titles = [](std::string_view source, const std::vector<std::string> &symbols) {
    std::string output;
    for (const std::string &symbol : symbols)
      output += function(symbol);
    std::vector<std::string> found;
    for (const Fix &fix : offered(Example(source, {output})))
      found.push_back(fix.title.substr(fix.title.find('`')));
    return found;
  };
  EXPECT_THAT(titles("void a() { '}'; \"}\"; /* } */\n‸}\nvoid b() {}", {"b", "a"}),
              ElementsAre("`a`"));
  EXPECT_THAT(titles("namespace n { struct S {\n__attribute__((cold)) int\nget(int) const {‸}\n};}",
                     {"_ZN1n1S3getEi", "_ZN3get3putEv", "_ZN1n1S3getEf"}),
              ElementsAre("`_ZN1n1S3getEi`", "`_ZN1n1S3getEf`"));
  EXPECT_THAT(titles("@implementation C\n@synthesize p;\n- (id)at:(int)a put:(id)b {‸}\n@end",
                     {R"("\01-[CD at:put:]")", R"("\01-[C at:put:]")"}),
              ElementsAre(R"(`\01-[C at:put:]`)"));
  EXPECT_THAT(titles("@implementation C\n- (id)at:(int)a put:(id)b {‸}\n@end",
                     {"_i_CD__at_put_", "_i_C__at_put_"}),
              ElementsAre("`_i_C__at_put_`"));
  EXPECT_THAT(titles("int f() {‸}", {"f2.avx", "f.avx", "f.default"}),
              ElementsAre("`f.avx`", "`f.default`"));
  EXPECT_THAT(titles("void a() {}\n‸\nvoid b() {}", {"a", "b"}), IsEmpty());
}

TEST(GenerateFunction, FollowsTheOutputsOrderWhenTheSourcesDiffers) {
  EXPECT_THAT(written("static void late() {‸}\n// CHECK-LABEL: @early(\nvoid early() {}\n",
                      {function("early") + function("late")}),
              HasSubstr("@early(\n// CHECK-LABEL: define void @late(\n"));
}

TEST(GenerateFunction, StepsPastANamesakeInSplitInput) {
  std::string output = "func.func @f() {\n  a\n}\nfunc.func @f() {\n  b\n}\n";
  std::string second = written("func.func @f() {}\nfunc.func @f() {‸}\n", {output});
  EXPECT_THAT(second,
              HasSubstr("{}\n// CHECK-LABEL: func.func @f(\n// CHECK-LABEL: func.func @f(\n"));
  EXPECT_THAT(
      written("‸" + second, {output}),
      HasSubstr(
          "a\n// CHECK-NEXT:  }\nfunc.func @f() {}\n// CHECK-LABEL: func.func @f(\n// CHECK-SAME"));
}

TEST(GenerateFunction, SharesAPrefixWhereCallsAgree) {
  std::string source = fmt::format("{}void f() {{‸}}", twoRuns);
  EXPECT_THAT(written(source, {function("f"), function("f")}), HasSubstr("CHECK-NEXT:    ret"));
  EXPECT_THAT(
      written(source, {function("f", "  a\n  ret void\n"), function("f", "  b\n  ret void\n")}),
      HasSubstr("// A-NEXT:        a\n// B-NEXT:        b\n// CHECK-NEXT:    ret void\n"));
  EXPECT_THAT(written(source, {function("f"), "\t.text\nf:\n\tret\n"}),
              HasSubstr("// A-NEXT:  }\n// B-LABEL: f:\n"));
  EXPECT_THAT(written(source, {function("g"), function("f")}), HasSubstr("B-LABEL: define"));
}

TEST(GenerateFunction, WritesOnlyWhatIsCommonToCallsThatNoPrefixTellsApart) {
  Example example("// RUN: a | FileCheck %s\n// RUN: b | FileCheck %s\nvoid f() {‸}",
                  {"define dso_local void @f() {\n  %x = a\n  use %x\n}\n",
                   function("f", "  %x = b\n  use %x\n")});
  std::vector<Fix> fixes = offered(example);
  ASSERT_EQ(fixes.size(), 1);
  EXPECT_THAT(fixes[0].title, HasSubstr("that all calls agree on"));
  EXPECT_EQ(fixes[0].edits[0].newText, "// CHECK-LABEL: define {{.*}}@f(\n// CHECK-SAME:  ) {\n"
                                       "// CHECK:         use [[X:%.*]]\n// CHECK-NEXT:  }\n");
}

TEST(GenerateFunction, LabelsAFunctionThatOnlyOneCallMangles) {
  EXPECT_THAT(written("// RUN: a | FileCheck %s\n// RUN: b | FileCheck %s\nvoid baz() {‸}",
                      {function("baz"), function("_Z3bazv")}),
              HasSubstr("LABEL: define {{.*}}@{{[^(]*}}baz{{[^(]*}}(\n"));
}

TEST(GenerateFunction, CapturesAVirtualRegisterOnceWhateverPartOfItIsSet) {
  EXPECT_THAT(written("---\nname: f\nbody: |\n  ‸bb.0:\n",
                      {"---\nname: f\nalignment: 4\nbody: |\n  bb.0:\n    undef %1.lo:v = MOV 0\n"
                       "    %1.hi:v = COPY %1.lo\n    B %bb.1, %named\n...\n"}),
              HasSubstr("undef [[MOV:%[0-9]+]].lo:v = MOV 0\n"
                        "  ; CHECK-NEXT:      [[MOV]].hi:v = COPY [[MOV]].lo\n"
                        "  ; CHECK-NEXT:      B %bb.1, %named\n  bb.0:"));
}

TEST(GenerateFunction, ReplacesChecksOnlyFromTheHeader) {
  std::string checks = "; CHECK-LABEL: @f(\n; why\n; CHECK-NEXT: old\n; CHECK-NOT: junk\n";
  EXPECT_EQ(written(fmt::format("define void @f() {{\n{}‸}}\n", checks), {function("f")}),
            "0 actions");
  EXPECT_THAT(written(fmt::format("‸define void @f() {{\n{}}}\n", checks), {function("f")}),
              HasSubstr("ret void\n; CHECK-NEXT:  }\n; why\n; CHECK-NOT: junk\n}"));
  EXPECT_THAT(written("define void @f() {\n; CHECK-LABEL: @f(\n‸}\n", {function("f")}),
              HasSubstr("{\n; CHECK-LABEL: define void @f(\n"));
}

TEST(GenerateFunction, AddsChecksForANewRunLineAndKeepsTheOthers) {
  Example example(fmt::format("{}// A-LABEL: @f(\n// A: ret\nvoid f() {{‸}}", twoRuns),
                  {function("f"), function("f")});
  std::vector<Fix> fixes = offered(example);
  ASSERT_EQ(fixes.size(), 2);
  EXPECT_THAT(example.applied(fixes[0].edits), HasSubstr("// A: ret\n// B-LABEL: define"));
  EXPECT_THAT(example.applied(fixes[1].edits), HasSubstr("CHECK,B\n// CHECK-LABEL: define"));
}

TEST(GenerateFunction, HonoursFullLinesAndStrictWhitespace) {
  EXPECT_THAT(written("void f() {‸}", {"define void @f(i8 %x) {\n  use  %x\n}\n"},
                      {"--match-full-lines", "--strict-whitespace"}),
              HasSubstr("LABEL{LITERAL}:define void @f(\n// CHECK-SAME:i8 [[X:%.*]]) {\n"
                        "// CHECK-NEXT:  use  [[X]]\n"));
}

TEST(GenerateFunction, OffersNothingThatItCannotVouchFor) {
  EXPECT_EQ(written("void f() {‸}", {}), "0 actions");
  EXPECT_EQ(written("// RUN: a | not FileCheck %s\nvoid f() {‸}", {function("f")}), "0 actions");
  EXPECT_EQ(written("// RUN: a | FileCheck %s\n// RUN: b | FileCheck %s\nvoid f() {‸}",
                    {function("f"), function("g")}),
            "0 actions");
  Example stale("void f() {‸}", {function("f")});
  stale.analysis.results[0].input.stale = true;
  EXPECT_THAT(offered(stale), IsEmpty());
}

TEST(GenerateFunction, OffersNothingThatBreaksAnotherCheck) {
  // Wherever the label goes, it drops G or is out of order.
  EXPECT_EQ(written("// CHECK: [[G:@.]] = a\nvoid f() {‸}\n// CHECK: use [[G]]\n",
                    {fmt::format("@g = a\n{}use @g\n", function("f"))}, {"--enable-var-scope"}),
            "0 actions");
}

} // namespace
} // namespace filecheck
