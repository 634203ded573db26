#include "core/features/lints/codes.h"
#include "core/features/lints/passes.h"
#include "core/features/lints/prefixes.h"
#include "core/model/wording.h"
#include "core/syntax/check_file.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

/// Takes one prefix out of a list, with a comma next to it.
std::optional<TextEdit> removeFromList(const Text &text, Range range) {
  std::string_view line = text.line(range.start.line);
  if (line.substr(0, range.start.column).ends_with(','))
    --range.start.column;
  else if (range.end.column < line.size() && line[range.end.column] == ',')
    ++range.end.column;
  else
    return std::nullopt;
  return TextEdit{range, ""};
}

void lintPrefix(const Document &document, const Call &call, const FlagValue &prefix,
                Diagnostics &diagnostics) {
  std::string_view stem = withoutSuffix(prefix.text);
  if (stem.size() == prefix.text.size() || !call.flags().enables(stem))
    return;
  std::optional<Location> place = call.locate(prefix);
  if (!place || !place->file.empty())
    return;
  Diagnostic diagnostic{
      place->range, Severity::Warning, code::ambiguousPrefix,
      fmt::format("as a prefix of its own, {} is a plain directive, and no longer {} with {}",
                  quote(prefix.text + ':'), quote(stem), quote(prefix.text.substr(stem.size())))};
  if (auto edit = removeFromList(document.text(), place->range))
    diagnostic.fixes.push_back({fmt::format("Remove the prefix {}", quote(prefix.text)), {*edit}});
  diagnostics.push_back(std::move(diagnostic));
}

} // namespace

void lintFlags(const Document &document, size_t index, Diagnostics &diagnostics) {
  const Call &call = document.calls()[index];
  for (const FlagValue &prefix : call.flags().prefixes)
    lintPrefix(document, call, prefix, diagnostics);

  const CheckFile &checks = document.checks(index);
  for (uint32_t pattern = checks.firstImplicitNot(); pattern < checks.firstPredefinition();
       ++pattern) {
    bool spelled = !checks.pattern(pattern).error;
    auto diagnostic = lintRegexes(checks.pattern(pattern), [&](Span span) {
      std::optional<Location> place = document.locate(index, pattern, span);
      spelled &= place && place->file.empty();
      return place ? place->range : Range();
    });
    if (diagnostic && spelled)
      diagnostics.push_back(std::move(*diagnostic));
  }
}

} // namespace filecheck::lints
