#include "core/features/repair/verified_edits.h"

#include "core/edit/line_style.h"
#include "core/syntax/check_file.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

namespace filecheck::repairing {
namespace {

using Calls = std::set<size_t>;

/// Appends prefixes, the most shared first, such that each of `calls` enables just one, and no
/// other call any.
bool cover(Calls calls, const std::map<std::string, Calls> &enablers,
           std::vector<std::string> &prefixes) {
  while (!calls.empty()) {
    auto worth = [&](const auto &entry) {
      return std::ranges::includes(calls, entry.second) ? entry.second.size() : 0;
    };
    auto best = std::ranges::max_element(enablers, {}, worth);
    if (worth(*best) == 0)
      return false;
    prefixes.push_back(best->first);
    std::erase_if(calls, [&](size_t call) { return best->second.contains(call); });
  }
  return true;
}

/// The directive that an edit changes, or else the one whose prefix its new lines take.
uint32_t directiveOf(const CheckFile &checks, const TextEdit &edit) {
  uint32_t index = checks.firstFrom(edit.range.start.line);
  bool isAnchor = index < checks.directives.size() &&
                  checks.directives[index].line == edit.range.start.line &&
                  (edit.range.start != edit.range.end || edit.range.start.column > 0 ||
                   checks.directives[index].isTiedToLine());
  return isAnchor || index == 0 ? index : index - 1;
}

} // namespace

std::vector<TextEdit> splitPrefixes(const Document &document, size_t call,
                                    std::span<const VerifiedEdits::Refusal> refusals) {
  const Text &text = document.text();
  const CheckFile &checks = document.checks(call);
  std::map<std::string, Calls> enablers;
  for (size_t other = 0; other < document.calls().size(); ++other)
    for (const FlagValue &prefix : document.checks(other).flags.prefixes)
      enablers[prefix.text].insert(other);
  std::map<uint32_t, Calls> objectors;
  for (const VerifiedEdits::Refusal &refusal : refusals)
    for (const TextEdit &edit : refusal.edits)
      objectors[directiveOf(checks, edit)].insert(refusal.calls.begin(), refusal.calls.end());

  std::vector<TextEdit> edits;
  for (const auto &[index, against] : objectors) {
    const Directive &directive = checks.directives[index];
    std::string prefix(checks.prefixOf(directive));
    Calls ours, theirs;
    for (size_t reader : enablers[prefix])
      (against.contains(reader) ? theirs : ours).insert(reader);
    std::string_view line = text.line(directive.line);
    std::string_view lead = line.substr(0, directive.column);
    std::vector<std::string> prefixes;
    if (!ours.contains(call) || theirs.empty() || !isCommentLead(lead) ||
        !cover(ours, enablers, prefixes) || !cover(theirs, enablers, prefixes))
      continue;
    std::string copies;
    for (const std::string &own : prefixes)
      copies += fmt::format("{}{}{}{}", copies.empty() ? "" : text.lineEnding(directive.line), lead,
                            own, line.substr(lead.size() + prefix.size()));
    edits.push_back({text.lineRange(directive.line), std::move(copies)});
  }
  return edits;
}

} // namespace filecheck::repairing
