#include "core/features/diagnostics/findings.h"

#include "core/model/wording.h"
#include "core/text/sorted.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {

void Findings::add(Finding finding, std::string_view subject) {
  Key key{finding.diagnostic.range.start.line, finding.diagnostic.code, subject};
  faults_[key].push_back(std::move(finding));
}

void Findings::addNote(uint32_t line, std::string_view code, Note note) {
  if (auto found = faults_.find({line, std::string(code), ""}); found != faults_.end())
    appendIfNew(found->second.front().diagnostic.notes, std::move(note));
}

Diagnostic Findings::at(const Location &location) const {
  if (location.file.empty())
    return {location.range};
  return {.range = document_.text().lineRange(0), .notes = {{location, "on this RUN line"}}};
}

Diagnostic Findings::merge(std::vector<Finding> &findings) const {
  // What FileCheck itself reports speaks first.
  std::ranges::stable_sort(findings, {}, [](const Finding &finding) {
    return std::pair(finding.diagnostic.severity, finding.onlyRecovered);
  });
  const Finding &first = findings.front();
  Diagnostic merged = first.diagnostic;
  if (!first.namesCall && first.evidence.empty())
    return merged;

  merged.message.clear();
  std::vector<bool> told(findings.size());
  for (size_t index = 0; index < findings.size(); ++index) {
    if (told[index])
      continue;
    const Finding &finding = findings[index];
    std::vector<size_t> calls;
    std::string_view caveat;
    for (size_t other = index; other < findings.size(); ++other) {
      if (findings[other].diagnostic.message == finding.diagnostic.message) {
        told[other] = true;
        calls.push_back(findings[other].call);
        // One fresher output is enough to show the fault.
        if (!findings[other].caveat.empty() && caveat != "provisional")
          caveat = findings[other].caveat;
      }
    }
    sortAndDeduplicate(calls);
    merged.message +=
        fmt::format("{}{}\nin {}{}{}{}", index == 0 ? "" : "\n", finding.diagnostic.message,
                    nameCalls(document_, calls), caveat.empty() ? "" : fmt::format(" ({})", caveat),
                    finding.evidence.empty() ? "" : ", ", finding.evidence);
    for (const Note &note : finding.diagnostic.notes)
      appendIfNew(merged.notes, note);
    for (const OutputNote &note : finding.diagnostic.outputNotes)
      appendIfNew(merged.outputNotes, note);
  }
  if (first.onlyRecovered)
    merged.message += "\nfound by recovery: FileCheck stops at an earlier failure";
  return merged;
}

std::vector<Diagnostic> Findings::merge() {
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(faults_.size());
  for (auto &[key, findings] : faults_)
    diagnostics.push_back(merge(findings));
  return diagnostics;
}

} // namespace filecheck
