// LLVM's versions are compared with the real programs in tests/conformance.
#include "core/diagnose.h"
#include "core/syntax/check_file.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

/// The exit status. It also makes sure that a failure can be explained.
int statusIn(std::string_view dialect, std::string checks, std::string output,
             std::string_view flags = "") {
  std::vector<std::string> words = splitOptions(flags);
  words.emplace_back("checks");
  Call call{.commandLine = parseCommandLine(words, PrintingFlags::Check, *dialectNamed(dialect)),
            .flagsConfirmed = true};
  CallOutput input{std::make_shared<Output>(std::move(output))};
  Analysis analysis = analyse(
      std::make_shared<Document>(std::make_shared<Text>(std::move(checks)), std::vector{call}),
      {&input, 1});
  int status = analysis.results[0].status.value();
  EXPECT_EQ(findErrors(analysis).empty(), status == 0);
  return status;
}

TEST(Dialect, IsKnownByVersionOrName) {
  EXPECT_EQ(dialectOfVersion("Debian LLVM version 19.1.7\n  Optimized build.\n"),
            dialectNamed("21"));
  EXPECT_EQ(dialectOfVersion("LLVM (http://llvm.org/):\n  LLVM version 24.0.0git\n")->name, "23");
  EXPECT_EQ(dialectOfVersion("filecheck version 1.0.3\n")->name, "python");
  EXPECT_EQ(dialectOfVersion("my checker 2\n"), nullptr);
  EXPECT_EQ(dialectNamed("22"), &fileCheck22);
  for (const char *name : {"", "llvm", "14x", "1", "99999999999999"})
    EXPECT_EQ(dialectNamed(name), nullptr) << name;
}

TEST(Dialect, After22TakesAListAndMoreBackReferences) {
  EXPECT_EQ(statusIn("23", "A: a\nB: b", "a b", "--check-prefix=A,B"), 0);
  EXPECT_EQ(statusIn("22", "A: a\nB: b", "a b", "--check-prefix=A,B"), 2);
  std::string tenth = "CHECK: {{(a)(a)(a)(a)(a)(a)(a)(a)(a)}}[[V:b]][[V]]";
  EXPECT_EQ(statusIn("23", tenth, "aaaaaaaaabb"), 0);
  EXPECT_EQ(statusIn("22", tenth, "aaaaaaaaabb"), 2);
}

TEST(Dialect, AnEarlyForkSkipsWhatCameLater) {
  for (const char *line : {"CHECK_NEXT: z", "CHECK-NOT-DAG: a", "CHECK-COUNT-2: z",
                           "CHECK-EMPTY:", "CHECK{LITERAL}: z"})
    EXPECT_EQ(statusIn("3.7", std::string("CHECK: a\n") + line, "a\nb\n"), 0) << line;
  EXPECT_EQ(statusIn("3.7", "CHECK: a\nCOM: CHECK: z", "a\n"), 1);
  EXPECT_EQ(statusIn("3.7", "RUN: a", "a\n", "--check-prefixes=RUN,UNUSED"), 0);
  EXPECT_EQ(statusIn("3.7", "CHECK-DAG: ab\nCHECK-DAG: bc", "abc\n"), 0);
}

TEST(Dialect, PythonsNextIsTheNextLineOrTheFirst) {
  EXPECT_EQ(statusIn("python", "CHECK-NEXT: a\nCHECK-NEXT:\nCHECK-NEXT: b", "a\n\nb\n"), 0);
  EXPECT_EQ(statusIn("python", "CHECK-NEXT: b", "a\nb\n"), 1);
  EXPECT_EQ(statusIn("python", "CHECK: a\nCHECK-NEXT:", "a\n"), 1);
  EXPECT_EQ(statusIn("python", "CHECK: a\nCHECK-NEXT: b", "a b\nb\n"), 0);
  EXPECT_EQ(statusIn("python", "CHECK: a\nCHECK-NEXT: x[[N:.]]\nCHECK: y[[N]]", "a\nx1 x2\ny2\n"),
            0);
}

TEST(Dialect, PythonsPatterns) {
  for (const char *pattern :
       {R"({{%\d+}} = {{\w+}})", R"({{[\d%]+\s\S}})", "{{(?:a|)dd}}",
        "%{{.*?}} =", R"({{\badd\b}})", "[[1, 2], [3]]", "[[V:[[:alpha:]]+]] [[1,"})
    EXPECT_EQ(statusIn("python", std::string("CHECK: ") + pattern, "%12 = add [[1, 2], [3]]\n"), 0)
        << pattern;
  EXPECT_EQ(statusIn("python", R"(CHECK: {{\d}})", "d\n"), 1);
  EXPECT_EQ(statusIn("python", "CHECK: [[V]]", "[[V]]\n"), 1);
}

TEST(Dialect, TheFirstPythonTakesWholeLinesAndHasNoVariables) {
  EXPECT_EQ(statusIn("python-0", "CHECK: a\nCHECK: b", "a b\n"), 1);
  EXPECT_EQ(statusIn("python-0", "CHECK: [[V]]\nCHECK-SAME: z\nCHECK: b", "[[V]]\nb\n"), 0);
}

} // namespace
} // namespace filecheck
