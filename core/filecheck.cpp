#include "core/filecheck.h"

#include "core/match_report.h"

namespace filecheck {

MatchReport matchText(std::string checks, std::string input, std::vector<std::string> flags) {
  flags.insert(flags.begin(), "checks");
  Call call{.commandLine = parseCommandLine(flags, PrintingFlags::Ignore)};
  auto document = std::make_shared<Document>(std::make_shared<Text>(std::move(checks)),
                                             std::vector{std::move(call)});
  std::vector<CallOutput> outputs{{std::make_shared<Output>(std::move(input))}};
  return reportOf(analyse(document, outputs));
}

} // namespace filecheck
