#include "core/script/spelled_calls.h"

#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;

std::vector<SpelledCall> callsOf(const Script &script, bool foreign = false) {
  return findSpelledCalls(script, builtinSubstitutions({}), "/src/test/a.c", foreign).calls;
}

std::vector<SpelledCall> callsOf(const std::string &text) {
  return callsOf(parseScript(Text(text)));
}

std::vector<std::string> prefixesOf(const SpelledCall &spelled) {
  std::vector<std::string> names;
  for (const FlagValue &prefix : spelled.call.flags().prefixes)
    names.push_back(prefix.text);
  return names;
}

TEST(SpelledCalls, AreFoundUnderAnyName) {
  auto calls = callsOf("RUN: a | FileCheck %s && b | not /opt/bin/FileCheck-22 %s\n"
                       "RUN: echo FileCheck %s | env -u X FileCheck %s\n"
                       "RUN: a | %FileCheck --sanitize x=y %s\n");
  ASSERT_EQ(calls.size(), 4U);
  EXPECT_EQ(calls[0].call.location.range, onLine(0, {9, 18}));
  EXPECT_TRUE(calls[1].call.negated);
  EXPECT_EQ(calls[1].ordinal, 1U);
  EXPECT_EQ(calls[2].call.name, "RUN line 2");
  EXPECT_TRUE(calls[2].call.flagsComplete);
  EXPECT_FALSE(calls[3].call.flagsComplete);
  for (const SpelledCall &call : calls) {
    EXPECT_EQ(call.checkFile, "/src/test/a.c");
    EXPECT_FALSE(call.call.commandLine.error);
  }
}

TEST(SpelledCalls, LocateFlagsThroughQuotesContinuationsAndDefinitions) {
  Text text("DEFINE: %{flags} = --check-prefixes=ONE,'TWO'\n"
            "RUN: FileCheck %s %{flags} \\\n"
            "RUN:   -D \"-DFILE=%s\"\n");
  Call call = callsOf(parseScript(text), true).at(0).call;
  EXPECT_EQ(text.slice(call.locate(call.flags().prefixes[0])->range), "ONE");
  EXPECT_EQ(text.slice(call.locate(call.flags().prefixes[1])->range), "TWO");
  const FlagValue &definition = call.flags().definitions.at(0);
  EXPECT_EQ(definition.text, "FILE=/src/test/a.c");
  EXPECT_EQ(call.locate(definition, {0, 4}), (Location{onLine(2, {13, 17}), "/src/test/a.c"}));
  EXPECT_EQ(call.locate(definition), std::nullopt);
  EXPECT_EQ(call.name, "RUN line 2 of a.c");
}

TEST(SpelledCalls, AnUnknownLauncherIsNoWrapper) {
  SpelledCall spelled = callsOf("RUN: %ProtectFileCheckOutput not FileCheck %s").at(0);
  EXPECT_TRUE(spelled.call.negated);
  EXPECT_THAT(spelled.words(), ElementsAre("/src/test/a.c"));
}

TEST(SpelledCalls, CountBothBranches) {
  auto calls =
      callsOf("RUN: FileCheck %s --check-prefix=%if x %{A%} %else %{B%}\nRUN: FileCheck %s");
  ASSERT_EQ(calls.size(), 3U);
  EXPECT_THAT(prefixesOf(calls[0]), ElementsAre("A"));
  EXPECT_THAT(prefixesOf(calls[1]), ElementsAre("B"));
}

TEST(SpelledCalls, AnUnresolvedWordIsNoError) {
  for (const char *flags :
       {"%more --check-prefix=A", "--check-prefixes=A,A-%target-os", "--check-prefixes A,$B"}) {
    SpelledCall spelled = callsOf(std::string("RUN: FileCheck %s ") + flags).at(0);
    EXPECT_FALSE(spelled.call.flagsComplete) << flags;
    EXPECT_FALSE(spelled.call.commandLine.error) << flags;
    EXPECT_EQ(prefixesOf(spelled).front(), "A");
  }
}

TEST(SpelledCalls, TraceTheirCheckFiles) {
  auto calls = callsOf("RUN: cp %S/../b.inc %t.inc && FileCheck %t.inc\n"
                       "RUN: split-file --leading-lines %s %t && cd %t && FileCheck sub/part\n"
                       "RUN: sed s/a/b/ %s > %t.new; FileCheck %t.new\n"
                       "RUN: FileCheck %t.unknown\n");
  EXPECT_EQ(calls.at(0).checkFile, "/src/b.inc");
  EXPECT_EQ(calls.at(1).checkFile, "/src/test/a.c");
  EXPECT_EQ(calls.at(1).part, "sub/part");
  EXPECT_TRUE(calls.at(1).leadingLines);
  EXPECT_TRUE(calls.at(2).rewritten);
  EXPECT_EQ(calls.at(3).checkFile, std::nullopt);
}

bool hidesCalls(const std::string &script) {
  return findSpelledCalls(parseScript(Text(script)), builtinSubstitutions({}), "/t/a.c")
      .mayHideCalls;
}

TEST(SpelledCalls, AWordThatMayBeASubstitutionHidesACall) {
  for (const char *command :
       {"ROUND_TRIP", "XDSL_OPT %s", "roundtrip", "$RUNNER %s", "%check %s %t"})
    EXPECT_TRUE(hidesCalls(std::string("RUN: ") + command)) << command;
  for (const char *command : {"opt %s", "opt %s | sort", "true", "A=1 opt %s", "TOOL %s | grep x"})
    EXPECT_FALSE(hidesCalls(std::string("RUN: ") + command)) << command;
}

TEST(SpelledCalls, ASubstitutionThatWritesOutputIsATool) {
  EXPECT_FALSE(hidesCalls("RUN: %ldc -of=%t.ll %s && FileCheck %s < %t.ll\nRUN: %ldc -run %s"));
  EXPECT_TRUE(hidesCalls("RUN: %ldc -of=%t %s && %run %t"));
}

TEST(SpelledCalls, TheProgramsNameChoosesTheDialect) {
  auto dialectOf = [](const std::string &program) {
    return callsOf(parseScript(Text("RUN: t | " + program + " %s")))
        .at(0)
        .call.flags()
        .dialect->name;
  };
  EXPECT_EQ(dialectOf("/venv/bin/filecheck"), "python");
  EXPECT_EQ(dialectOf("FileCheck-14"), "14");
  EXPECT_EQ(dialectOf("FileCheck"), "23");
}

} // namespace
} // namespace filecheck
