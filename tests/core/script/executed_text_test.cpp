#include "core/script/spelled_calls.h"

#include <gtest/gtest.h>

namespace filecheck {
namespace {

std::set<std::string> executedParts(const std::string &command) {
  Text text("# RUN: " + command + "\n#--- run.sh\n#--- data.ll\n");
  return findSpelledCalls(parseScript(text), builtinSubstitutions({}), "/t/a.test").executed.parts;
}

TEST(ExecutedText, IsFollowedToWhereAProgramIsExpected) {
  for (const char *command : {"bash %s",
                              "bash -e -o pipefail %s",
                              "%python -u -W ignore %s",
                              "sh < %s",
                              "cat %s | bash",
                              "cat %s | (sh -s x)",
                              "not timeout 5 /bin/dash %s",
                              "%s",
                              ". %s",
                              "eval \"$(cat %s)\"",
                              "bash <(grep -v x %s)",
                              "sh -c 'source %s'",
                              "cp %s %t.sh && chmod +x %t.sh && %t.sh",
                              "sed 's/a/b/' %s > %t && perl -w %t",
                              "cp %s %T && cd %T && zsh ./%basename_t",
                              "dd if=%s | sh /dev/stdin",
                              "bash %S/a.test",
                              "python3.11 -m pytest %s",
                              "xargs -a %s",
                              "%clang -E %s -o %t && sh %t"})
    EXPECT_EQ(executedParts(command), std::set<std::string>{""}) << command;
}

TEST(ExecutedText, MayBeOnePart) {
  EXPECT_EQ(executedParts("split-file %s %t && cd %t && opt data.ll && bash -e run.sh"),
            std::set<std::string>{"run.sh"});
}

TEST(ExecutedText, IsNotWhatToolsAndOtherScriptsRead) {
  for (const char *command :
       {"opt %s | FileCheck %s", "%python %S/gen.py %s", "llc < %s | python3 count.py",
        "%clang %s -o %t && %t", "bash %s.sh", "opt %s | awk '{print $1}'", "%python %gen %s",
        "cat %s | FileCheck %s && bash", "split-file %s %t && sh %S/build.sh %t/data.ll"})
    EXPECT_TRUE(executedParts(command).empty()) << command;
}

} // namespace
} // namespace filecheck
