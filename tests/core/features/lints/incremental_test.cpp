#include "core/diagnose.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

namespace filecheck {
namespace {

const std::string_view lintyTest = R"(; RUN: t | FileCheck %s --check-prefixes=CHECK,ARM
; RUN: t | FileCheck %s
; CHECK: fold
; CHECK-LABEL: @sum
; CHECK: [[R:%.]] = add
; SSE: mov %a, %b
; ARM: ret [[R:%.]]
; CHECK-NOT: trap
code
; CHECK-LABEL: @next(
; CHECK-DAG: left [[R]]
; CHECK-DAG: right{{\s*}}
; ARM-SAME: red
; CHECK-NEXT echo
; OLD-LABEL: f
; OLD-NEXT: g
; CHECK-NXET: h
; CHECK: shadows
/* CHECK-NOT: [[gnu::cold]] */
)";

const std::string_view lintyOutput = R"(; ModuleID = '/src/fold.c'
define @sum2()
trap
%1 = add
ret %2
define @sum()
define @next()
left %2 left %1
right red
; CHECK: shadows
)";

TextEdit randomLintEdit(std::mt19937 &random, const Text &text) {
  static const std::vector<std::string> fragments{
      "", "", "x", "@", "%", ":", "\n", "(", "[[R]]", "-DAG", "{{\\d}}", "call ", "; the ", " = "};
  static const std::vector<std::string> lines{"; CHECK: e\n",
                                              "ARM: e\n",
                                              "; OLD: c\n",
                                              "CHEKC: d\n",
                                              "; CHECK-LABEL: @sum(\n",
                                              "; filecheck-ignore(dead-prefix)\n",
                                              "; filecheck-ignore-file(perl-regex)\n",
                                              "; RUNX: FileCheck --check-prefix=OLD\n",
                                              "code\n"};
  auto pick = [&](size_t bound) { return static_cast<uint32_t>(random() % bound); };
  uint32_t line = 2 + pick(text.lineCount() - 2);
  Position start{line, pick(text.line(line).size() + 1)};
  switch (pick(5)) {
  case 0:
    return {onLine(line, {}), lines[pick(lines.size())]};
  case 1:
    return {{{line, 0}, {line + 1, 0}}, ""};
  default:
    return {{start, {line, start.column + pick(3)}}, fragments[pick(fragments.size())]};
  }
}

TEST(IncrementalLints, EqualFreshOnesAfterRandomEdits) {
  Example start(lintyTest, {std::string(lintyOutput), std::string(lintyOutput)});
  const std::vector<std::vector<CallOutput>> outputs{
      {start.analysis.results[0].input, start.analysis.results[1].input},
      {{std::make_shared<Output>(fmt::format("fold\n{}", lintyOutput))}, {}}};
  std::vector<std::vector<Call>> calls{start.document().calls(), start.document().calls()};
  std::swap(calls[1][0], calls[1][1]);

  std::mt19937 random(11);
  std::set<std::string> codes;
  Analysis current = start.analysis;
  for (int step = 0; step < 800; ++step) {
    auto text = start.document().sharedText();
    if (step % 6 != 0) {
      TextEdit edit = randomLintEdit(random, current.document->text());
      text = std::make_shared<Text>(current.document->text().replaced(edit.range, edit.newText));
    }
    SCOPED_TRACE(text->bytes());
    const std::vector<Call> &nowCalls = calls[step / 50 % 4 == 3];
    const std::vector<CallOutput> &nowOutputs = outputs[step / 20 % 4 == 3];
    current = analyse(std::make_shared<Document>(text, nowCalls, current.document.get()),
                      nowOutputs, {.previous = &current});
    // A version that is superseded is never linted.
    if (random() % 4 == 0)
      continue;
    std::vector<Diagnostic> fresh =
        diagnose(analyse(std::make_shared<Document>(text, nowCalls), nowOutputs), {});
    ASSERT_EQ(diagnose(current, {}), fresh);
    for (const Diagnostic &diagnostic : fresh)
      codes.insert(diagnostic.code);
  }
  EXPECT_THAT(
      codes, testing::IsSupersetOf({"dead-prefix", "missing-colon", "misspelled-directive",
                                    "perl-regex", "literal-brackets", "comment-closer", "after-dag",
                                    "cross-label-variable", "redefined-variable", "partial-label",
                                    "match-in-path", "match-in-echo", "narrow-not"}));
}

} // namespace
} // namespace filecheck
