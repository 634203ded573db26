#include "core/regex/searcher.h"

#include <gmock/gmock.h>

namespace filecheck::regex {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Matches the regexes one after another, each as a group, and returns what each took.
std::vector<std::string> split(const std::vector<std::string> &sources, const std::string &subject,
                               Searcher::Result expected = Searcher::Result::Found) {
  std::vector<Regex> regexes;
  regexes.reserve(sources.size());
  ProgramBuilder builder(false, 0);
  std::vector<uint32_t> slots;
  for (const std::string &source : sources) {
    uint32_t group = builder.openGroup();
    builder.addRegex(regexes.emplace_back(parse(source, false)));
    EXPECT_FALSE(regexes.back().error) << source;
    builder.closeGroup(group);
    slots.push_back(builder.slotOf(group));
  }
  Program program = builder.finish();
  Searcher searcher;
  EXPECT_EQ(searcher.search(program, subject), expected);
  std::vector<std::string> parts;
  for (size_t index = 0; index < slots.size() && expected == Searcher::Result::Found; ++index)
    parts.push_back(
        subject.substr(searcher.group(slots[index]).begin, searcher.group(slots[index]).size()));
  return parts;
}

TEST(Regex, TheWholeMatchIsLeftmostThenLongest) {
  EXPECT_THAT(split({"a|ab|b+"}, "xabbb"), ElementsAre("ab"));
  EXPECT_THAT(split({"a*", "(ab)?"}, "aab"), ElementsAre("a", "ab"));
}

TEST(Regex, EachPartIsAsLongAsTheRestAllows) {
  EXPECT_THAT(split({"a|ab", "b*"}, "abb"), ElementsAre("ab", "b"));
  EXPECT_THAT(split({".*", ",", ".*"}, "a,b,c"), ElementsAre("a,b", ",", "c"));
}

TEST(Regex, OnlyNamedClassesCrossLines) {
  EXPECT_THAT(split({"a[^x]*.*"}, "ab\ncd"), ElementsAre("ab"));
  EXPECT_THAT(split({"b[[:space:]]+", "cd"}, "ab\n cd"), ElementsAre("b\n ", "cd"));
}

TEST(Regex, AmbiguousPatternsTakeLinearWork) {
  std::string subject(200'000, 'a');
  split({"(a|aa)*", "[bc]"}, subject, Searcher::Result::NotFound);
  split({"(a*)*", "[bc]"}, subject, Searcher::Result::NotFound);
  split({"a", ".*", "a", ".+", "a", ".*", "[bc]"}, subject, Searcher::Result::NotFound);
  EXPECT_EQ(split({"a.*", "a.*", "[b]"}, subject + "ba")[1], "a");
}

TEST(Regex, RefusesWorkPastTheBound) {
  split({"(a*)*(a*)*\\2", "[bc]"}, std::string(200, 'a'), Searcher::Result::TooExpensive);
  split({"(((ab){255}){255}){255}"}, "ab", Searcher::Result::TooExpensive);
}

TEST(Regex, ErrorsNameTheCauseAndThePlace) {
  for (const auto &[source, offset, cause] :
       std::initializer_list<std::tuple<std::string, uint32_t, std::string>>{
           {"a.*?", 3, "lazy"},
           {"a|", 1, "empty"},
           {"x(a", 1, "no `)`"},
           {"x[a", 1, "no `]`"},
           {"a{256}", 2, "255"},
           {"[[:word:]]", 3, "`word`"},
           {"[z-a]", 1, "range"},
           {"(a)\\2", 3, "group 2"},
           {std::string(300, '('), 200, "deep"}}) {
    std::optional<SyntaxError> error = parse(source, false).error;
    ASSERT_TRUE(error) << source;
    EXPECT_EQ(error->offset, offset) << source;
    EXPECT_THAT(error->message, HasSubstr(cause));
  }
}

} // namespace
} // namespace filecheck::regex
