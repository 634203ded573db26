#include "core/script/script.h"

#include <gmock/gmock.h>

#include <array>
#include <random>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> commandsOf(const std::string &text) {
  Script script = parseScript(Text(text));
  std::vector<std::string> commands;
  for (const Step *step : script.commands())
    commands.push_back(step->text.text());
  return commands;
}

std::string errorOf(const std::string &text) {
  Script script = parseScript(Text(text));
  return script.errors.empty() ? "" : script.errors.front().message;
}

TEST(Script, TakesTheLeftmostKeywordWhateverSurroundsIt) {
  EXPECT_THAT(commandsOf("NORUN: a\n; CHECK: RUN: b RUN: c\n/* RUN: d */\r\nXFAIL: x RUN: e"),
              ElementsAre(" a", " b RUN: c", " d */"));
}

TEST(Script, JoinsContinuationsAcrossOtherLines) {
  EXPECT_THAT(commandsOf("RUN: a\\  \ntext\nRUN:b \\\r\nRUN: c\nRUN: d"),
              ElementsAre(" ab  c", " d"));
  Script script = parseScript(Text("DEFINE: %{x} = a  \\\nDEFINE:   b\n"));
  EXPECT_EQ(script.steps.at(0).name, "%{x}");
  EXPECT_EQ(script.steps.at(0).text.text(), "a b");
}

TEST(Script, StopsAtAnEndThatIsAloneOnItsLine) {
  EXPECT_THAT(commandsOf("RUN: a\nEND. not yet RUN: x\nRUN: b\n; END. \nRUN: c"),
              ElementsAre(" a", " b"));
}

TEST(Script, NumbersEachPhysicalLine) {
  EXPECT_THAT(commandsOf("\nRUN: %(line) \\\nRUN: %(line+10) %(line - 1) %(lines) %(line+)"),
              ElementsAre(" 2  13 2 %(lines) %(line+)"));
}

TEST(Script, AccumulatesConditions) {
  Script script = parseScript(Text("REQUIRES: a, b &&\\\nREQUIRES: c\nXFAIL: *\nALLOW_RETRIES: 2"));
  EXPECT_THAT(script.required, ElementsAre("a", "b &&c"));
  EXPECT_THAT(script.expectedFailures, ElementsAre("*"));
  EXPECT_EQ(script.retries, 2U);
  EXPECT_TRUE(script.errors.empty());
}

TEST(Script, NamesWhatLitCannotRead) {
  EXPECT_THAT(errorOf("RUN: a \\"), HasSubstr("no `RUN:` line continues"));
  EXPECT_THAT(errorOf("RUN: a \\\nDEFINE: %{x} = 1\nRUN: b"),
              HasSubstr("no `RUN:` line continues"));
  EXPECT_THAT(errorOf("DEFINE: x = 1"), HasSubstr("%{name} = value"));
  EXPECT_THAT(errorOf("REQUIRES: a b"), HasSubstr("not an expression"));
  EXPECT_THAT(errorOf("UNSUPPORTED: a \\"), HasSubstr("no line continues"));
  EXPECT_THAT(errorOf("ALLOW_RETRIES: many"), HasSubstr("a number"));
}

TEST(Script, RefusesAHugeScriptWhole) {
  std::string text = "RUN: a\nRUN: " + std::string(1 << 20, 'b');
  EXPECT_THAT(errorOf(text), HasSubstr("larger than the limit"));
  EXPECT_THAT(commandsOf(text), ElementsAre(""));
}

TEST(Script, IdentityIgnoresPositionsButNoWord) {
  auto identity = [](const char *text) { return parseScript(Text(text)).identity(); };
  EXPECT_EQ(identity("; RUN: a %(line)\n"), identity("code\n\n// RUN: a %(line)\r\n"));
  EXPECT_NE(identity("RUN: a\n"), identity("RUN: a b\n"));
  EXPECT_NE(identity("RUN: a\nUNSUPPORTED: true"), identity("RUN: a\n"));
  EXPECT_NE(identity("RUN: a\nEND.\nRUN: b"), identity("RUN: a\nRUN: b"));
}

std::string dump(const Script &script) {
  std::string text;
  for (const ScriptLine &line : script.lines)
    text += std::to_string(line.start.line) + ':' + std::to_string(line.start.column) + line.text +
            '\n';
  for (const Step &step : script.steps)
    text += step.text.text() + '\n';
  for (const FilePart &part : script.parts)
    text += part.name + std::to_string(part.first) + '-' + std::to_string(part.end) + '\n';
  return text;
}

TEST(Script, AnEditToACheckKeepsIt) {
  Text before("RUN: a\nCHECK: x\n");
  EXPECT_FALSE(editScript(parseScript(before), before, Text("RUN: a\nCHECK: y\nCHECK: z\n")));
}

TEST(Script, EditingGivesWhatParsingGives) {
  constexpr std::array pieces{
      "\n", "\n", "\n", "RUN: a", "RUN: split-file %(line)", "\\",           "END.",
      "x",  "RU", "N:", "\r",     "DEFINE: %{a} = b",        "\n#--- part\n"};
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 100; ++round) {
    Text text;
    Script script;
    for (int edit = 0; edit < 60; ++edit) {
      uint32_t begin = random() % (text.size() + 1),
               end = begin + (random() % 3 ? 0 : random() % 8);
      Text next = text.replaced({text.positionOf(begin), text.positionOf(end)},
                                pieces[random() % pieces.size()]);
      script = editScript(script, text, next).value_or(script);
      ASSERT_EQ(dump(script), dump(parseScript(next))) << text.bytes() << "\n->\n" << next.bytes();
      text = next;
    }
  }
}

} // namespace
} // namespace filecheck
