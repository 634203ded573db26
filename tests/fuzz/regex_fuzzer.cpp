// The searcher's shortcuts never change a result: it agrees with trying every start and every end.
// The input is a regex and a subject, with a NUL between them.
#include "core/regex/searcher.h"

#include <algorithm>
#include <cstdlib>

using namespace filecheck;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string_view input(reinterpret_cast<const char *>(data), size);
  size_t split = std::min(input.find('\0'), size);
  std::string_view subject = input.substr(std::min(split + 1, size));
  bool ignoreCase = size % 4 == 0;
  regex::Regex parsed = regex::parse(input.substr(0, split), ignoreCase);
  if (parsed.error)
    return 0;
  regex::ProgramBuilder builder(ignoreCase, 0);
  builder.addRegex(parsed);
  regex::Program program = builder.finish();
  regex::Searcher searcher;
  regex::Searcher::Result result = searcher.search(program, subject);
  if (result == regex::Searcher::Result::TooExpensive)
    return -1; // Keeps slow inputs out of the corpus.

  regex::Machine machine;
  machine.load(program, subject, {});
  std::vector<uint32_t> ends;
  uint32_t start = 0;
  for (; start <= subject.size() && ends.empty(); ++start)
    machine.allEndsFrom(start, ends);
  if (machine.exhausted())
    return -1;
  bool found = result == regex::Searcher::Result::Found;
  if (found == ends.empty() ||
      (found && searcher.match() != Span{start - 1, std::ranges::max(ends)}))
    std::abort();
  return 0;
}
