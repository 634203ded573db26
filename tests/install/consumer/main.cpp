// Usage: consumer CHECKS INPUT. Prints the errors, and exits with FileCheck's status.
#include <filecheck/filecheck.h>

#include <iostream>

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  filecheck::MatchReport report = filecheck::matchText(argv[1], argv[2]);
  for (const filecheck::MatchReport::Error &error : report.errors)
    std::cout << error.line << ": " << error.message << '\n';
  return report.status;
}
