#include "core/script/expand.h"
#include "core/script/unknown_substitutions.h"

#include <gtest/gtest.h>

namespace filecheck {
namespace {

std::string shapeOf(std::string_view command, Dialect dialect) {
  std::string shape;
  for (const Stage &stage : parseShell(Spelled(command), dialect)) {
    for (const Word &word : stage.words)
      shape += '[' + word.text() + ']';
    for (const auto &[operation, target] : stage.redirections)
      shape += '{' + operation + target.text() + '}';
    shape += stage.next;
  }
  return shape;
}

TEST(Shell, SplitsOperatorsWithoutSpaces) {
  for (Dialect dialect : {Dialect::Bash, Dialect::Internal})
    EXPECT_EQ(shapeOf("a<in 2>&1|b 'x y'z \"\"&&c>>f;d p<q>r", dialect),
              "[a]{<in}{2>&1}|[b][x yz][]&&[c]{>>f};[d][p]{<q}{>r}");
}

TEST(Shell, BackslashesDifferByDialect) {
  EXPECT_EQ(shapeOf(R"(\(a\) "\$\d")", Dialect::Bash), R"([(a)][$\d])");
  EXPECT_EQ(shapeOf(R"(\(a\) "\$\d")", Dialect::Internal), R"([\(a)][\$\d])");
  EXPECT_EQ(shapeOf(R"(\(a\) "\$\d")", Dialect::Internal22), R"([\(a)][$\d])");
}

TEST(Shell, OnlyBashHasSubshellsExpansionsAndComments) {
  EXPECT_EQ(shapeOf("(a $(b | c)) | d # e", Dialect::Bash), "([a][$(b | c)])|[d]");
  EXPECT_EQ(shapeOf("(a) # e", Dialect::Internal), "[(a)][#][e]");
}

TEST(Shell, FindsTheProgramBehindLaunchers) {
  Stage stage =
      parseShell(Spelled("A=1 env -u B C=2 /bin/not --crash opt not"), Dialect::Bash).front();
  EXPECT_EQ(stage.words[invocationOf(stage).program].text(), "opt");
  EXPECT_TRUE(invocationOf(stage).negated);
}

std::string unknownIn(const std::string &command) {
  Script script = parseScript(Text("RUN: " + command));
  Expansion expansion = expandScript(script, builtinSubstitutions({}), nullptr);
  for (const Stage &stage : parseShell(expansion.commands[0], Dialect::Bash))
    if (auto name = unknownSubstitution(stage, percentNamesOf(script)))
      return *name;
  return {};
}

TEST(UnknownSubstitution, IsNamedEvenWhenABuiltInCutsIt) {
  EXPECT_EQ(unknownIn("%mlir_opt %s"), "%mlir_opt");
  EXPECT_EQ(unknownIn("rm -rf %{build}/x"), "%{build}");
  EXPECT_EQ(unknownIn("opt -load=%libdir/a.so"), "%libdir");
  EXPECT_EQ(unknownIn("%swift %s"), "%swift");
  EXPECT_EQ(unknownIn("%target-swift-frontend %s"), "%target-swift-frontend");
  EXPECT_EQ(unknownIn("cat > %out"), "%out");
  EXPECT_EQ(unknownIn("cat %s | not %translate"), "%translate");
}

TEST(UnknownSubstitution, IsNotTextThatHoldsAPercentSign) {
  for (const char *command :
       {"printf %lld 1", "echo '%value' %%eax 100% %d", "cp %s %tout", "cc %s -o %tool && %tool",
        "grep %add %s", "FileCheck %s -DREG=%rax --implicit-check-not %rbx"})
    EXPECT_EQ(unknownIn(command), "") << command;
}

} // namespace
} // namespace filecheck
