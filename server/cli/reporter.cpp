#include "server/cli/reporter.h"

#include "core/edit/revision.h"

#include <algorithm>
#include <array>

namespace filecheck {

void FixReport::count(const Revision &revision) {
  for (auto [before, after] : revision.changes()) {
    uint32_t kept = std::min(before.size(), after.size());
    changed += kept;
    added += after.size() - kept;
    dropped += before.size() - kept;
  }
}

Analysis FileReport::evaluate(std::shared_ptr<const Run> run) {
  joined = joinCalls(test, std::move(run));
  Analysis analysis = analyse(std::make_shared<Document>(test.text, joined.calls), joined.outputs);
  report = judge(test, joined, analysis);
  return analysis;
}

std::vector<EditExample> errorsOf(const FileReport &file) {
  std::vector<EditExample> errors;
  for (const Diagnostic &error : file.report.diagnostics)
    if (error.severity == Severity::Error)
      errors.push_back({file.name, error.range.start.line + 1,
                        error.message.substr(0, error.message.find('\n'))});
  return errors;
}

std::unique_ptr<Reporter> makeReporter(Format format, bool withVerdicts) {
  if (format == Format::Text)
    return makeTextReporter(withVerdicts);
  return format == Format::Json ? makeJsonReporter() : makeSarifReporter();
}

std::string_view nameOf(Severity severity) {
  constexpr std::array<std::string_view, 4> names{"error", "warning", "information", "hint"};
  return names[static_cast<size_t>(severity)];
}

} // namespace filecheck
