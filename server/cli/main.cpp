#include "core/script/spelled_calls.h"
#include "server/cli/commands.h"
#include "server/run/execute/capture.h"

#include <string>
#include <vector>

int main(int argc, char **argv) {
  using namespace filecheck;
  if (argc == 0)
    return 2;
  std::vector<std::string> words(argv + 1, argv + argc);
  // `match` takes FileCheck's own flags, and start-up is most of its time, so it comes first.
  if (!words.empty() && words.front() == "match")
    return runMatch({words.begin() + 1, words.end()});
  // RUN lines reach this program through links named like FileCheck.
  if (isFileCheck(argv[0])) {
    std::optional<int> status = captureCall(argv[0], words);
    if (dialectOfProgram(argv[0]).isPython)
      words.emplace_back("--dialect=python");
    return status ? *status : runMatch(std::move(words));
  }
  return runCommandLine(argc, argv);
}
