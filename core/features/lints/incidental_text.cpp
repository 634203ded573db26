#include "core/features/lints/passes.h"

#include "core/syntax/directive_finder.h"
#include "core/text/substrings.h"

namespace filecheck::lints {
namespace {

/// Tools name their input in the first few lines, and perhaps without a folder.
constexpr size_t preambleSize = 512;

bool isPathCharacter(char c) { return isPrefixCharacter(c) || c == '/' || c == '.' || c == '+'; }

Span spanOf(size_t begin, size_t end) {
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

/// Adds the path around `at` if it is a source file's, and returns its end.
size_t addPath(std::string_view output, size_t at, std::vector<IncidentalText> &incidentals) {
  size_t begin = at - trailing(output.substr(0, at), isPathCharacter).size();
  std::string_view path = leading(output.substr(begin), isPathCharacter);
  size_t dot = path.rfind('.');
  if (dot != npos && dot > 0 &&
      isOneOf(path.substr(dot + 1), {"c", "cc", "cpp", "cppm", "cxx", "m", "mm", "cl", "cu", "hip",
                                     "hlsl", "f90", "ll", "mir", "mlir", "s", "S", "rs", "swift"}))
    incidentals.push_back({spanOf(begin, begin + dot), IncidentalText::Kind::Path});
  return begin + path.size();
}

void addPaths(std::string_view output, std::vector<IncidentalText> &incidentals) {
  for (size_t at = output.find('/'); at != npos;)
    at = output.find('/', addPath(output, at, incidentals));
  for (std::string_view opener : {"ModuleID = '", "source_filename = \"", ".file \""})
    if (size_t at = output.substr(0, preambleSize).find(opener); at != npos)
      addPath(output, at + opener.size(), incidentals);
}

void addEchoes(std::string_view output, std::string_view prefix,
               std::vector<IncidentalText> &incidentals) {
  for (size_t at = output.find(prefix); at != npos; at = output.find(prefix, at + prefix.size())) {
    std::string_view before = output.substr(0, at);
    before.remove_suffix(trailing(before, isBlank).size());
    // Without a comment mark, `ERROR: ` is as likely to be the tool's own word.
    if (!endsWithAny(before, {"//", "/*", ";", "#"}))
      continue;
    size_t end = std::min(output.find('\n', at), output.size());
    size_t afterPrefix = at + prefix.size();
    if (auto head = readHead(output.substr(afterPrefix, end - afterPrefix))) {
      incidentals.push_back({spanOf(afterPrefix + head->size, end), IncidentalText::Kind::Echo});
      at = end;
    }
  }
}

} // namespace

std::vector<IncidentalText> findIncidentalText(std::string_view output, const Flags &flags) {
  std::vector<IncidentalText> all;
  addPaths(output, all);
  for (const FlagValue &prefix : flags.prefixes)
    if (isValidPrefix(prefix.text))
      addEchoes(output, prefix.text, all);
  std::ranges::stable_sort(all, {}, &IncidentalText::span);
  std::vector<IncidentalText> incidentals;
  for (const IncidentalText &incidental : all)
    if (incidentals.empty() || incidentals.back().span.end <= incidental.span.begin)
      incidentals.push_back(incidental);
  return incidentals;
}

} // namespace filecheck::lints
