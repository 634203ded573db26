#include "core/match/matcher.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

Trace traced(std::string checks, std::string output, const MatchOptions &options = {},
             const Flags &flags = {}) {
  return match(CheckFile::read(Text(std::move(checks)), flags),
               std::make_shared<Output>(std::move(output)), options);
}

/// The line of each failing directive, counted from 1, and how it fails.
std::vector<std::pair<uint32_t, Outcome>> failuresIn(const Trace &trace) {
  std::vector<std::pair<uint32_t, Outcome>> failures;
  for (const Failure &failure : trace.failures) {
    const Search &search = trace.searches[failure.search];
    failures.emplace_back(trace.directiveOf(search)->line + 1, search.outcome);
  }
  return failures;
}

TEST(Matcher, FindsALabelBeforeItsBlockAndANotAfterTheNextMatch) {
  Trace trace = traced("CHECK-DAG: a\nCHECK-NOT: b\nCHECK: c\nCHECK-LABEL: g", "a c b g");
  std::vector<uint32_t> order;
  order.reserve(trace.searches.size());
  for (const Search &search : trace.searches)
    order.push_back(search.directive);
  EXPECT_THAT(order, ElementsAre(3, 0, 2, 1, 3));
  EXPECT_THAT(failuresIn(trace), IsEmpty());
}

TEST(Matcher, TiesNextSameAndEmptyToTheirLines) {
  std::string checks = "CHECK: a\nCHECK-SAME: b\nCHECK-EMPTY:\nCHECK-NEXT: c";
  EXPECT_THAT(failuresIn(traced(checks, "a b\r\n\r\nc\r\n")), IsEmpty());
  EXPECT_THAT(failuresIn(traced(checks, "a\nb\n\nc")), ElementsAre(Pair(2, Outcome::WrongLine)));
  EXPECT_THAT(failuresIn(traced(checks, "a b\n\n\nc")), ElementsAre(Pair(4, Outcome::WrongLine)));
}

TEST(Matcher, GivesEachDagTextOfItsOwn) {
  std::string checks = "CHECK-DAG: a\nCHECK-DAG: a";
  EXPECT_THAT(failuresIn(traced(checks, "a a")), IsEmpty());
  EXPECT_THAT(failuresIn(traced(checks, "a")), ElementsAre(Pair(2, Outcome::NotFound)));
  EXPECT_THAT(failuresIn(traced(checks, "a", {}, {.allowDagOverlap = true})), IsEmpty());
}

TEST(Matcher, EndsABlockAtAFailureAndTheRunAtALostLabel) {
  std::string checks = "CHECK: x\nCHECK: y\nCHECK-LABEL: f\nCHECK-NOT: z\nCHECK-LABEL: g";
  EXPECT_THAT(failuresIn(traced(checks, "f z g")),
              ElementsAre(Pair(1, Outcome::NotFound), Pair(4, Outcome::Excluded)));
  EXPECT_THAT(failuresIn(traced(checks, "x y z g")), ElementsAre(Pair(3, Outcome::NotFound)));
}

TEST(Matcher, DropsLocalVariablesAtALabelIfAsked) {
  std::string checks = "CHECK: [[A:a]] [[$B:b]]\nCHECK-LABEL: f\nCHECK: [[$B]]\nCHECK: [[A]]";
  EXPECT_THAT(failuresIn(traced(checks, "a b f b a")), IsEmpty());
  EXPECT_THAT(failuresIn(traced(checks, "a b f b a", {}, {.enableVarScope = true})),
              ElementsAre(Pair(4, Outcome::Undefined)));
}

TEST(Matcher, SaysThatAStoppedTraceIsIncomplete) {
  std::stop_source source;
  source.request_stop();
  EXPECT_FALSE(traced("CHECK: a", "a", {.stop = source.get_token()}).complete);
}

TEST(Recovery, TellsAChangedLineFromAnInsertedAndADroppedOne) {
  auto causes = [](std::string output) {
    Trace trace = traced("CHECK: begin\nCHECK-NEXT: load first 1\nCHECK-NEXT: store it\n"
                         "CHECK-NEXT: end",
                         std::move(output), {.recover = true});
    std::vector<Cause> found(trace.failures.size());
    std::ranges::transform(trace.failures, found.begin(), &Failure::cause);
    return found;
  };
  EXPECT_THAT(causes("begin\nload first 2\nstore it\nend"), ElementsAre(Cause::Changed));
  EXPECT_THAT(causes("begin\nnew\nload first 1\nstore it\nend"), ElementsAre(Cause::Displaced));
  EXPECT_THAT(causes("begin\nstore it\nend"), ElementsAre(Cause::Dropped));
}

TEST(Recovery, BindsWhatAChangedLineWouldHaveCaptured) {
  Trace trace = traced("CHECK: [[V:%[a-z]]] = load i32\nCHECK: use [[V]]", "%a = load i64\nuse %a",
                       {.recover = true});
  EXPECT_THAT(failuresIn(trace), ElementsAre(Pair(1, Outcome::NotFound)));
}

TEST(Recovery, ReadsOnlyNearEachOfManyFailuresAndStillFindsThemAll) {
  constexpr uint32_t lines = 1500, every = 10;
  std::string checks = "CHECK: start\n", output = "start\n";
  for (uint32_t line = 1; line <= lines; ++line) {
    checks += fmt::format("CHECK-NEXT: line {} has 1\n", line);
    output += fmt::format("line {} has {}{:>250}\n", line, line % every == 0 ? 2 : 1, ';');
  }
  Trace trace = traced(checks, output, {.recover = true}, {.strictWhitespace = true});
  ASSERT_EQ(trace.failures.size(), lines / every);
  EXPECT_THAT(trace.failures, testing::Each(testing::Field(&Failure::cause, Cause::Changed)));
  EXPECT_LT(trace.searches[trace.failures[lines / every / 2].search].range.size(), 10'000);
}

} // namespace
} // namespace filecheck
