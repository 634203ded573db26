#include "core/model/code_text.h"
#include "tests/core/support/example.h"

#include <gtest/gtest.h>

namespace filecheck {
namespace {

bool same(std::string_view before, std::string_view after) {
  Example a(before), b(after);
  bool result = sameCode(a.document(), b.document());
  EXPECT_EQ(result, codeText(a.document()) == codeText(b.document())) << before << " / " << after;
  return result;
}

TEST(CodeText, IgnoresEveryStageOfTypingADirective) {
  std::string_view directive = "// CHECK-NEXT: a [[V:.*]]";
  for (size_t size = 2; size <= directive.size(); ++size)
    EXPECT_TRUE(same("int x;\n//", "int x;\n" + std::string(directive.substr(0, size)))) << size;
  EXPECT_TRUE(same("int x; // CHECK: a", "int x; // CHECK: b"));
}

TEST(CodeText, SeesCodeAndShiftedLines) {
  EXPECT_FALSE(same("int x; // CHECK: a", "int y; // CHECK: a"));
  EXPECT_FALSE(same("// CHECK: a\nint x;", "// CHECK: a\n// CHECK: b\nint x;"));
  EXPECT_FALSE(same("// a note", "// another note"));
}

TEST(CodeText, SeesCodeAfterADirectiveThatIsInNoComment) {
  for (std::string start :
       {R"(s = "CHECK-NOT: z";)", R"(s = "a // CHECK: z";)", R"(s = "\" ; CHECK: z";)",
        "s = 'a # CHECK: z';", "f(); CHECK: ", R"(/* a */ s = "CHECK: z";)", "#define X CHECK: z"})
    EXPECT_FALSE(same(start + " g = 1;", start + " g = 2;")) << start;
  for (std::string start :
       {"CHECK:", "#CHECK:", "ret void ; CHECK:", "nop # CHECK:", R"(s = "a"; // CHECK:)",
        "fn f<'a>() // CHECK:", "; it's CHECK: '", "f(); /* CHECK:", "nop @CHECK:"})
    EXPECT_TRUE(same(start + " a", start + " b")) << start;
}

TEST(CodeText, SeesWhatEscapesAComment) {
  EXPECT_FALSE(same("/* CHECK: a */ int x;", "/* CHECK: a */ int y;"));
  EXPECT_FALSE(same("// CHECK: a\nint x;", "// CHECK: a\\\nint x;"));
  EXPECT_FALSE(same("// CHECK: a expected-error {{x}}", "// CHECK: a expected-error {{y}}"));
  EXPECT_TRUE(same("/* CHECK: a */ int x;", "/* CHECK: b */ int x;"));
}

} // namespace
} // namespace filecheck
