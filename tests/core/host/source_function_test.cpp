#include "core/host/source_function.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace filecheck {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> namesIn(std::string test) {
  std::vector<std::string> names;
  for (const SourceFunction &function : bracedFunctions(Text(std::move(test))))
    names.push_back(function.names.front());
  return names;
}

TEST(BracedFunctions, AreNotInTheChecksOfAnotherLanguage) {
  for (const char *lead : {"! ", "  !", "call f(x) ! ", "; ", "-- ", ""})
    EXPECT_THAT(namesIn(fmt::format("{0}CHECK: func @f(%a) {{\nprint(x)\n{0}CHECK: }}\n", lead)),
                IsEmpty())
        << lead;
}

TEST(BracedFunctions, MayHaveWhatOnlyLooksLikeSuchACheck) {
  EXPECT_THAT(namesIn("struct A: B { enable_if_t<X && !Y> f() {\n"
                      "  if (x &&\n"
                      "      !y) {\n"
                      "  END: ; }\n"
                      "} };\n"
                      "int x = h(1)\n"
                      ";\n"
                      "fn g<T: Copy>(t: T) {}\n"),
              ElementsAre("f", "g"));
}

} // namespace
} // namespace filecheck
