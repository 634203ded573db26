#include "server/cli/match.h"

#include <string>
#include <vector>

int main(int argc, char **argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  // `match` takes FileCheck's own flags, and start-up is most of its time, so it comes first.
  if (!words.empty() && words.front() == "match")
    return filecheck::runMatch({words.begin() + 1, words.end()});
  return 2;
}
