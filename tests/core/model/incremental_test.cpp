#include "core/diagnose.h"
#include "core/match/trace.h"
#include "core/model/bindings.h"
#include "tests/core/support/example.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace filecheck {
namespace {

const std::string_view script =
    "RUN: t | FileCheck %s --check-prefixes=CHECK,A --allow-unused-prefixes\n"
    "RUN: t | FileCheck %s --enable-var-scope -DP=%%p --implicit-check-not=trap\n"
    "RUN: u | FileCheck %s --enable-var-scope -DP=%%p --implicit-check-not=trap\n";

Example passingExample() {
  std::string checks(script);
  std::string output;
  for (int function = 0; function < 4; ++function) {
    checks += fmt::format("; CHECK-LABEL: @f{}(\n; CHECK-NEXT: [[X:%.*]] = load i32, [[#N:]]\n; "
                          "A-SAME: align\n; CHECK-DAG: right [[X]]\n; CHECK-DAG: left [[#N+1]]\n; "
                          "CHECK-NOT: free\n; CHECK-COUNT-2: nop\n; CHECK-NEXT: ret [[X]]\ncode\n",
                          function);
    output += fmt::format(
        "define @f{}() {{\n%x{} = load i32, 4 align\nleft 5\nright %x{}\nnop\nnop\nret %x{}\n}}\n",
        function, function, function, function);
  }
  return Example(checks, {output, output, output + "trap\n"});
}

TextEdit randomEdit(std::mt19937 &random, const Text &text) {
  static const std::vector<std::string> insertions{"",
                                                   "",
                                                   "x",
                                                   "[[",
                                                   "]]",
                                                   "{{.*}}",
                                                   "[[X]]",
                                                   "[[Y:.*]]",
                                                   "\n",
                                                   "-NOT",
                                                   "[[P]]",
                                                   "[[#@LINE]]",
                                                   "CHECK: ",
                                                   "\n; A: r",
                                                   "\n; CHECK-LABEL: ret",
                                                   "\n; CHECK-NEXT: left"};
  auto pick = [&](size_t bound) { return static_cast<uint32_t>(random() % bound); };
  uint32_t line = 3 + pick(text.lineCount() - 3);
  Position start{line, pick(text.line(line).size() + 1)};
  Position end =
      pick(8) == 0 ? Position{line + 1, start.column} : Position{line, start.column + pick(3)};
  return {{start, end}, insertions[pick(insertions.size())]};
}

std::string describe(const Trace &trace) {
  std::string text;
  for (const Search &search : trace.searches) {
    text +=
        fmt::format("{} {} {}-{} {}", search.directive, static_cast<int>(search.outcome),
                    search.range.begin, search.range.end, search.found() ? search.match.end : 0);
    for (std::string_view value : trace.valuesOf(search))
      text += fmt::format(" {}", value.data() ? value : "(none)");
    text += '\n';
  }
  return text;
}

void expectSame(const Analysis &incremental, const Analysis &fresh) {
  for (size_t call = 0; call < fresh.results.size(); ++call) {
    ASSERT_EQ(incremental.results[call].status, fresh.results[call].status);
    ASSERT_EQ(describe(*incremental.results[call].trace), describe(*fresh.results[call].trace));
    ASSERT_EQ(describe(*incremental.results[call].recovered),
              describe(*fresh.results[call].recovered));
    ASSERT_TRUE(incremental.document->bindings(call).links == fresh.document->bindings(call).links);
  }
  ASSERT_EQ(diagnose(incremental), diagnose(fresh));
}

TEST(Incremental, EqualsFreshAfterRandomEdits) {
  Example start = passingExample();
  ASSERT_EQ(start.analysis.results[1].status, 0);
  std::vector<CallOutput> outputs;
  outputs.reserve(start.analysis.results.size());
  for (const CallResult &result : start.analysis.results)
    outputs.push_back(result.input);
  std::stop_source stopped;
  stopped.request_stop();

  std::mt19937 random(7);
  Analysis current = start.analysis;
  for (int step = 0; step < 400; ++step) {
    // Going back now and then keeps most lines well formed, and is a large edit itself.
    auto text = start.document().sharedText();
    if (step % 5 != 0) {
      TextEdit edit = randomEdit(random, current.document->text());
      text = std::make_shared<Text>(current.document->text().replaced(edit.range, edit.newText));
    }
    SCOPED_TRACE(text->bytes());
    const std::vector<Call> &calls = start.document().calls();
    auto document = std::make_shared<Document>(text, calls, current.document.get());
    if (random() % 4 == 0)
      current = analyse(document, outputs, {.previous = &current, .stop = stopped.get_token()});
    current = analyse(document, outputs, {.previous = &current});
    ASSERT_NO_FATAL_FAILURE(
        expectSame(current, analyse(std::make_shared<Document>(text, calls), outputs)));
  }
}

TEST(Incremental, SharesWhatAnEditDoesNotTouch) {
  Example start = passingExample();
  std::vector<CallOutput> outputs{start.analysis.results[0].input, start.analysis.results[1].input};
  std::vector<TextEdit> onlyInA{{onLine(5, {10, 10}), "x"}};
  Analysis next = analyse(std::make_shared<Document>(std::make_shared<Text>(start.applied(onlyInA)),
                                                     start.document().calls(), &start.document()),
                          outputs, {.previous = &start.analysis});
  EXPECT_EQ(next.results[0].status, 1);
  EXPECT_EQ(next.results[1].trace, start.analysis.results[1].trace);
  EXPECT_EQ(&next.document->bindings(0), &start.document().bindings(0));
}

} // namespace
} // namespace filecheck
