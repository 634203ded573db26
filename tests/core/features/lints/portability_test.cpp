#include "core/diagnose.h"
#include "core/script/test_setup.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::HasSubstr;

constexpr std::string_view llvmConfig = R"(
import os
for arch in config.targets_to_build.split():
    config.available_features.add(arch.lower() + "-registered-target")
llvm_config.feature_config([("--assertion-mode", {"ON": "asserts"})])
config.available_features.add("thread_support")  # not "libfoo"
config.available_features.add("ptxas-{}".format(version))
)";

struct InSuite {
  std::string_view config = llvmConfig;
  std::string_view folder;
  const char *path = "/src/Misc/t.c";

  std::vector<Diagnostic> lint(const Example &example) const {
    SuiteText suite;
    if (!config.empty())
      suite.roots.push_back(std::make_shared<ConfigText>(config));
    suite.folders.push_back(std::make_shared<ConfigText>(folder));
    TestSetup setup(path, std::make_shared<Script>(parseScript(example.text())), suite);
    std::vector<Diagnostic> found = diagnose(example.analysis, {.setup = &setup});
    std::erase_if(found, [](const Diagnostic &d) { return !d.code.starts_with("fragile-"); });
    return found;
  }

  std::string summary(std::string_view text) const {
    Example example(text);
    return fmt::format("{}", fmt::join(example.summarise(lint(example)), "\n"));
  }

  /// The text after the first fix, which has to leave no finding.
  std::string mended(std::string_view text) const {
    Example example(text);
    std::string result = example.applied(lint(example).at(0).fixes.at(0).edits);
    EXPECT_EQ(summary(result), "");
    return result;
  }
};

TEST(FragileAsserts, FlagsThatAReleaseBuildLacks) {
  for (const char *command : {"opt -debug-only=licm %s", "not llc --debug < %s",
                              "opt -stats %s 2>&1", "%clang_cc1 -mllvm -debug %s",
                              "llc -misched=shuffle", "llc --combiner-only-enable-rule='fold'",
                              "%clang_cc1 -analyzer-stats %s 2>&1", "llvm-lto2 run -stats-file=%t"})
    EXPECT_THAT(InSuite().summary(fmt::format("; RUN: {}\n", command)),
                HasSubstr("1 fragile-asserts «-"))
        << command;
  for (const char *command :
       {"lld-link -debug %t.obj", "opt -debug-pass-manager %s", "opt -stats %s",
        "%if asserts %{ opt -debug %s %}", "echo -debug", "llc -misched=ilpmax",
        "llc --combiner-disable-rule=0-3", "%clang_cc1 -stats-file=%t"})
    EXPECT_EQ(InSuite().summary(fmt::format("; RUN: {}\n", command)), "") << command;
}

TEST(FragileAsserts, ACheckOfTheMessageOfAnAssertion) {
  const std::string head = "; RUN: not --crash llc %s 2>&1 | FileCheck %s\n";
  EXPECT_EQ(InSuite().summary(head + "; CHECK: UNREACHABLE executed\n"), "1 fragile-asserts «llc»");
  for (const char *rest : {"; CHECK: LLVM ERROR\n; It was: Assertion `x' failed\n",
                           "; CHECK-NOT: UNREACHABLE executed\n"})
    EXPECT_EQ(InSuite().summary(head + rest), "") << rest;
}

TEST(FragileAsserts, TheFixKeepsTheFileAsItWasSaved) {
  EXPECT_EQ(InSuite().mended("\xEF\xBB\xBF; RUN: opt -debug\r\n"),
            "\xEF\xBB\xBF; REQUIRES: asserts\r\n; RUN: opt -debug\r\n");
  EXPECT_EQ(InSuite().mended("; RUN: opt -debug\n; REQUIRES: shell "),
            "; RUN: opt -debug\n; REQUIRES: shell, asserts ");
  EXPECT_EQ(InSuite().mended("/* RUN: opt -debug\n */"),
            "/* REQUIRES: asserts\n   RUN: opt -debug\n */");
}

TEST(FragileAsserts, SilentWhereTheFolderAsksOrTheSuiteHasNoSuchFeature) {
  EXPECT_EQ(
      (InSuite{.folder = "config.unsupported = 'asserts' not in config.available_features"}.summary(
          "; RUN: opt -debug\n")),
      "");
  EXPECT_EQ(InSuite{"config.name = 'mine'"}.summary("; RUN: opt -debug\n"), "");
}

TEST(FragileBackEnd, OnlyWhatReachesABackEndNeedsOne) {
  for (const char *text :
       {"// RUN: %clang_cc1 -triple riscv64 -S %s\n", "// RUN: llvm-mc -triple=riscv32 %s\n",
        "// RUN: %clang --target=riscv64-linux -c %s\n", "// RUN: llc -march=riscv32 %s\n",
        "// RUN: ld.lld %t.bc\ntarget triple = \"riscv64\"\n",
        "// RUN: not llc -mtriple=riscv64 %s 2>&1\n",
        "// RUN: llvm-objdump -d --triple=riscv64 %t\n",
        "// RUN: yaml2obj %s | llvm-objdump -d -\n  Machine: EM_RISCV\n",
        "// RUN: %clang_cl --target=riscv64 /c -- %s\n",
        ("// RUN: %clang_cc1 -triple i686 %s\n// RUN: %clang_cc1 -triple riscv64 %s\n"
         "#include \"riscv_vector.h\"\n"),
        "// RUN: llc < %s\ntarget triple = \"riscv64\"\n",
        "// RUN: %clang_cc1 -triple riscv64 -emit-llvm %s\n#include <riscv_vector.h>\n"})
    EXPECT_EQ(InSuite().mended(text), std::string("// REQUIRES: riscv-registered-target\n") + text);
  for (const char *text :
       {"// RUN: %clang_cc1 -triple riscv64 -emit-llvm %s\n", "// RUN: llc %s\n",
        "// RUN: %clang --target=riscv64 -S -emit-llvm %s\n", "// RUN: opt -mtriple=riscv64 %s\n",
        "// RUN: %clang --target=riscv64 -c -### %s\n",
        "// RUN: %clang_cl --target=riscv64 /c /Zs -- %s\n",
        "// RUN: not llc -mtriple=riscv99 %s 2>&1 | FileCheck %s\n// CHECK: unable to get target\n",
        "// RUN: yaml2obj %s | llvm-objdump -h -\n  Machine: EM_RISCV\n",
        "// RUN: yaml2obj %s | llvm-objdump -d -\n  Machine: EM_RISCV\n  Machine: EM_ARM\n",
        "// XFAIL: *\n// RUN: llc -mtriple=riscv64 %s\n",
        "// RUN: %if riscv-registered-target %{ llc -mtriple=riscv64 %s %}\n",
        "// REQUIRES: target=riscv{{.*}}\n// RUN: llc -mtriple=riscv64 %s\n"})
    EXPECT_EQ(InSuite().summary(text), "") << text;
}

TEST(FragileBackEnd, TheKindOfInputDecides) {
  const std::string clang = "// RUN: %clang --target=riscv64 %s ";
  InSuite assembly{.path = "/src/t.S"};
  EXPECT_EQ(assembly.summary(clang + "-S\n"), "");
  EXPECT_EQ(InSuite().summary(clang + "-S -x assembler-with-cpp\n"), "");
  for (const char *flags : {"-c\n", "-S -x c\n"})
    EXPECT_EQ(assembly.summary(clang + flags), "1 fragile-back-end «--target=riscv64»") << flags;

  constexpr std::string_view reduce = "# RUN: llvm-reduce -mtriple=riscv64 %s\n";
  EXPECT_EQ(InSuite{.path = "/src/t.mir"}.summary(reduce), "1 fragile-back-end «-mtriple=riscv64»");
  EXPECT_EQ(InSuite{.path = "/src/t.ll"}.summary(reduce), "");
}

TEST(FragileBackEnd, OnlyMicrosoftsInlineAssemblyIsParsed) {
  const std::string head = "// RUN: %clang_cc1 -triple=i686 -fms-extensions -emit-llvm %s\n";
  for (const char *code : {"__asm{ nop }\n", "__asm nop\n", "__asm\n{ nop }\n"})
    EXPECT_EQ(InSuite().summary(head + code), "1 fragile-back-end «-triple=i686»") << code;
  for (const char *code : {"__asm (\"nop\");\n", "__asm volatile(\"\");\n", "__asm__(\"\");\n"})
    EXPECT_EQ(InSuite().summary(head + code), "") << code;
}

TEST(FragileBackEnd, AFolderThatRulesOutSomeTargetsEnsuresNone) {
  constexpr std::string_view text = "; RUN: llc -mtriple=i686\n";
  EXPECT_EQ(InSuite{.folder = "config.unsupported = 'aix' in config.target_triple"}.summary(text),
            "1 fragile-back-end «-mtriple=i686»");
  EXPECT_EQ(
      InSuite{.folder = "config.unsupported = '86' not in config.target_triple"}.summary(text), "");
}

TEST(FragileBackEnd, AFolderEnsuresOnlyItsOwn) {
  InSuite x86{.folder = "if not 'X86' in config.root.targets:\n  config.unsupported = True\n"};
  EXPECT_EQ(x86.summary("; RUN: llc -mtriple=i686\n; RUN: llc -mtriple=thumbv7\n"),
            "2 fragile-back-end «-mtriple=thumbv7»");
}

TEST(FragileBackEnd, OnlyTheConditionsOfAFolderCount) {
  InSuite folder{.folder = "if (big\n    or 'ARM' not in targets):\n  config.unsupported = True\n"
                           "linker = 'ld -arch x86_64 -platform_version 1'\n"};
  EXPECT_EQ(folder.summary("; RUN: llc -mtriple=i686\n; RUN: llc -mtriple=thumbv7\n"),
            "1 fragile-back-end «-mtriple=i686»");
}

TEST(FragileBackEnd, TheSuiteNamesTheFeature) {
  InSuite lld{R"(feature_config([("--targets-built", {"PowerPC": "ppc"})]))"};
  EXPECT_THAT(lld.mended("# RUN: llvm-mc -triple=powerpc64\n"), HasSubstr("# REQUIRES: ppc\n"));
}

TEST(FragileFeature, TheNearestIsOffered) {
  for (auto [wrong, right] : {std::pair{"x86-registred-target", "x86-registered-target"},
                              {"arm64-registered-target", "aarch64-registered-target"},
                              {"assertions", "asserts"},
                              {"thread-support", "thread_support"}})
    EXPECT_EQ(InSuite().mended(fmt::format("; REQUIRES: zlib && {}\n; RUN: t\n", wrong)),
              fmt::format("; REQUIRES: zlib && {}\n; RUN: t\n", right));
}

TEST(FragileFeature, AFarNameIsReportedOnlyIfEveryConfigIsInSight) {
  constexpr std::string_view text = "; UNSUPPORTED: libfoo\n; RUN: t\n";
  EXPECT_EQ(InSuite().summary(text), "1 fragile-feature «libfoo»");
  for (const char *config : {"", "import helpers", "config.available_features.add(name)"})
    EXPECT_EQ(InSuite{config}.summary(text), "") << config;
  EXPECT_EQ(InSuite().summary("; REQUIRES: ptxas-12, target={{a|b}}, mine-registered-target, "
                              "disabled\n; XFAIL: *\n; RUN: t\n"),
            "");
}

TEST(FragilePathSeparator, OnlyInTheTestsOwnPath) {
  const std::string head = "// RUN: t %s | FileCheck %s\n// CHECK: ";
  EXPECT_EQ(InSuite().mended(head + "{{.*}}/Misc/t.c:1\n"),
            head + R"({{.*}}{{[/\\]}}Misc{{[/\\]}}t.c:1)" + '\n');
  EXPECT_EQ(InSuite().mended(head + "\"{{.*}}/t.c\"\n"), head + R"("{{.*}}{{[/\\]+}}t.c")" + '\n');
  for (const char *rest :
       {"/tmp/t.c\n", "{{.*}}/t.cpp\n", "./t.c\n", "{{.*}}/Inputs/a.h\n",
        "{{.*}}/t.c\n// UNSUPPORTED: system-windows\n", "{{.*}}/t.c\n#line 1 \"/a/t.c\"\n"})
    EXPECT_EQ(InSuite().summary(head + rest), "") << rest;
}

TEST(FragileNumber, EveryPlaceSharesOneCapture) {
  const std::string head = "// RUN: %clang_cc1 -emit-llvm %s | FileCheck %s\n";
  EXPECT_EQ(InSuite().mended(head + "// CHECK: load, !tbaa !2\n// CHECK: !2 = !{!21}\n"),
            head + "// CHECK: load, !tbaa ![[MD2:[0-9]+]]\n// CHECK: ![[MD2]] = !{!21}\n");
  EXPECT_EQ(InSuite().summary(head + "// CHECK: @f() #0\n// CHECK: @g() #3\n// CHECK: r0, #4\n"),
            "3 fragile-number «#3»");
  EXPECT_EQ(InSuite().summary("; RUN: opt -S %s | FileCheck %s\n; CHECK: !prof !2\n"), "");
}

} // namespace
} // namespace filecheck
