#include "core/ir/isolation.h"

#include "core/ir/compiled_function.h"

#include <gtest/gtest.h>

namespace filecheck {
namespace {

std::optional<std::string> isolateAt(std::string test, uint32_t line) {
  Text text(std::move(test));
  return isolate(text, sourceFunctionAt(text, line).value());
}

std::optional<std::string> transplantF(const std::string &whole, const std::string &before,
                                       const std::string &after) {
  return transplant({Language::Llvm, {"f"}}, Text(".text\n" + whole), Text(".text\n" + before),
                    Text(".text\n" + after));
}

TEST(Isolation, KeepsLinesInPlaceAndWhatIsNamed) {
  std::string needed = "@table = global ptr @a\n"
                       "define void @a() { ret void }\n"
                       "define void @\"b c\"() { ret void }\n"
                       "define void @f() { call void @\"b c\"() } ; not @other\n";
  EXPECT_EQ(
      isolateAt(needed + "define void @other() {\n  call void @f()\n  ret void\n}\n!0 = !{}", 3),
      needed + "\n\n\n\n!0 = !{}\n");
}

TEST(Isolation, ReadsCAndKeepsItsConditionals) {
  EXPECT_EQ(isolateAt("int a() { return 1; }\nint f() { return a(); }\n"
                      "int other() {\n#if X\n  return 1;\n#endif\n}",
                      1),
            "int a() { return 1; }\nint f() { return a(); }\n\n#if X\n\n#endif\n\n");
}

TEST(Isolation, TakesNoMacroForAName) {
  EXPECT_EQ(isolateAt("TYPE(a) f() {}\nTYPE(a) other() {\n}", 0), "TYPE(a) f() {}\n\n\n");
}

TEST(Isolation, IsNotWorthItForMostOfATest) {
  EXPECT_EQ(isolateAt("int f() {\n  return 1;\n}\nint other() {}\n", 0), std::nullopt);
}

TEST(Transplant, TakesTheNumbersOfTheWholeOutput) {
  EXPECT_EQ(transplantF("e:\n ret\nf:\n jne .LBB7_2\n.LBB7_2:  # .L.str.3\ng:\n ret\n",
                        "f:\n jne .LBB0_2\n.LBB0_2: # .L.str\n", "f:\n je .LBB0_3\n lea .L.str\n"),
            ".text\ne:\n ret\nf:\n je .LBB7_3\n lea .L.str.3\ng:\n ret\n");
}

TEST(Transplant, RefusesAFunctionThatCompilesDifferentlyAlone) {
  for (const char *before :
       {"f:\n add 2, L1, L2\n", "f:\n sub 1, L1, L2\n", "f:\n add 1, L1, L2\n ret\n",
        "g:\n add 1, L1, L2\n", "f:\n add 1, L1, L1\n"})
    EXPECT_EQ(transplantF("f:\n add 1, L1, L2\n", before, "f:\n ret\n"), std::nullopt) << before;
}

} // namespace
} // namespace filecheck
