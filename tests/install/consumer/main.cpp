// Usage: consumer CHECKS INPUT. Prints the errors, and exits with FileCheck's status.
#include "core/analysis/diagnose.h"

#include <iostream>

int main(int argc, char **argv) {
  using namespace filecheck;
  if (argc != 3)
    return 2;
  Call call{.name = "the call", .commandLine = parseCommandLine({})};
  auto document = std::make_shared<Document>(std::make_shared<Text>(argv[1]), std::vector{call});
  std::vector<CallOutput> outputs{{std::make_shared<Output>(argv[2])}};
  Analysis analysis = analyse(document, outputs);
  for (const Diagnostic &diagnostic : diagnose(analysis))
    std::cout << diagnostic.range.start.line + 1 << ": " << diagnostic.message << '\n';
  return analysis.results[0].status.value_or(2);
}
