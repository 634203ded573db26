#include "core/features/navigation/value_links.h"
#include "tests/core/support/example.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

void expectReferences(std::string_view marked, std::string output) {
  Example example(marked, {std::move(output)});
  std::vector<Range> found;
  for (const Reference &reference : findValueReferences(example.analysis, example.cursor))
    found.push_back(reference.location.range);
  EXPECT_EQ(found, example.ranges) << marked;
}

void expectLinks(std::string_view marked, std::string output) {
  Example example(marked, {std::move(output)});
  std::optional<Hover> found = hover(example.analysis, example.cursor);
  std::vector<Range> targets;
  for (const Hover::Link &link : found.value_or(Hover()).links)
    targets.push_back(link.target);
  EXPECT_EQ(targets, example.ranges) << marked;
}

constexpr const char *llvm = "define void @f() {\n  %a = x\n}\n"
                             "define void @g() {\nloop:\n  %a = x\n  %b = y %a, label %loop\n}\n";

TEST(ValueLinks, GoByTheBoundValueAndTheFunctionAndNotBySpelling) {
  expectReferences(R"(define void @f() {
; CHECK-LABEL: @f(
; CHECK: [[B:%.*]] = x
  %a = x
}
define void @g() {
; CHECK-LABEL: @g(
; CHECK: %[[«B»:.*]] = x
; CHECK: [[A:%.*]] = y %[[«B»]]
  %a = x
  %b = y %‸a
})",
                   llvm);
}

TEST(ValueLinks, LeadFromAHoverToTheDefinition) {
  expectLinks("define void @f() {\n  %a = x\n}\n; CHECK-LABEL: @g(\n; CHECK: y [[‸V:%.]]\n"
              "define void @g() {\n  «%a» = x\n}",
              llvm);
  expectLinks("; CHECK: label %[[‸L:.*]]\ndefine void @g() {\n«loop»:\n}", llvm);
}

TEST(ValueLinks, AreAbsentForValuesThatThePassMadeAndInComments) {
  expectLinks("; CHECK: [[‸B:%.*]] = y\ndefine void @g() {\n  %a = x\n}", llvm);
  expectReferences("define void @f() {\n; CHECK: [[A:%.*]] = x\n  %a = x ; ‸%a\n}", llvm);
}

constexpr const char *mlir = "func.func @f(%arg0: i8, %arg1: i8) {\n  %0 = t.new\n"
                             "  %1 = t.add %arg1\n  %2 = t.add %1\n}\n";

TEST(ValueLinks, FollowMlirsRenamingByPosition) {
  expectLinks("// CHECK: t.add %[[‸V:.*]]\nfunc.func @f(%a: i8,\n  «%b»: i8) {\n}", mlir);
  expectReferences("// CHECK: %[[«V»:.*]] = t.add\n// CHECK: %[[W:.*]] = t.add %[[«V»]]\n"
                   "func.func @f() {\n  ‸%0 = t.add\n  %1 = t.add\n}",
                   mlir);
}

TEST(ValueLinks, DoNotTrustANumberThatNowMeansAnotherValue) {
  expectLinks("// CHECK: %[[‸V:.*]] = t.new\nfunc.func @f() {\n  %0 = t.add\n}", mlir);
}

TEST(ValueLinks, TellApartNamesakesInSplitInput) {
  expectLinks("// CHECK: x\n// CHECK: %[[‸V:.*]] = x\nfunc.func @f() {\n  %a = x\n}\n"
              "func.func @f() {\n  «%b» = x\n}",
              "func.func @f() {\n  %0 = x\n}\nfunc.func @f() {\n  %0 = x\n}\n");
}

} // namespace
} // namespace filecheck
