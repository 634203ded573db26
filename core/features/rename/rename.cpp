#include "core/features/rename/rename.h"

#include "core/edit/line_edits.h"
#include "core/edit/verifier.h"
#include "core/features/rename/alignment.h"
#include "core/model/symbols.h"
#include "core/script/script.h"
#include "core/text/characters.h"
#include "core/text/sorted.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

RenameResult refuse(std::string reason) { return {{}, std::move(reason)}; }

bool isVariableName(std::string_view name) {
  name.remove_prefix(name.starts_with('$'));
  return !name.empty() && !isDigit(name.front()) && std::ranges::all_of(name, isWordCharacter);
}

/// `calls` already has the new flags.
RenameResult verified(const Document &document, std::vector<FileEdit> edits,
                      std::vector<Call> calls) {
  std::vector<TextEdit> local;
  for (const FileEdit &edit : edits)
    if (edit.location.file.empty())
      local.push_back({edit.location.range, edit.newText});
  sortEdits(local);
  Analysis unmatched = analyse(std::make_shared<Document>(document), {});
  std::optional<std::string> change =
      Trial(unmatched, local, {}, std::move(calls)).changeOfMeaning();
  return change ? refuse(std::move(*change)) : RenameResult{std::move(edits)};
}

std::vector<FileEdit> replaceAll(std::vector<Location> locations, std::string_view text) {
  sortAndDeduplicate(locations);
  std::vector<FileEdit> edits;
  edits.reserve(locations.size());
  for (Location &location : locations)
    edits.push_back({std::move(location), std::string(text)});
  return edits;
}

RenameResult renameVariable(const Document &document, const Symbol &symbol, std::string_view name) {
  if (!isVariableName(name))
    return refuse(fmt::format("`{}` is not a variable name: use letters, digits and `_`, with no "
                              "digit first, and an optional `$` in front",
                              name));
  std::vector<Call> calls = document.calls();
  std::vector<Location> locations;
  std::vector<Occurrence> occurrences = occurrencesOf(document, symbol);
  // From the right, so that earlier offsets in a flag stay valid.
  std::ranges::sort(occurrences, std::greater(), [&](const Occurrence &occurrence) {
    return occurrence.site.in(document.checks(occurrence.call)).name;
  });
  for (const auto &[call, site, location, defines] : occurrences) {
    const CheckFile &checks = document.checks(call);
    if (!location)
      return refuse(fmt::format("{} gets `{}` from a flag that no RUN line spells out",
                                calls[call].name, symbol.name));
    locations.push_back(*location);
    if (site.pattern < checks.firstImplicitNot()) {
      if (std::string_view keyword = keywordEnding(fmt::format("{}:", name));
          defines && !keyword.empty())
        return refuse(fmt::format("lit would read `{}:` as a {} line", name,
                                  keyword.substr(0, keyword.size() - 1)));
      continue;
    }
    if (name.starts_with('$'))
      return refuse(fmt::format("a shell would expand `{}` on {}", name, calls[call].name));
    Flags &flags = calls[call].commandLine.flags;
    Span span = site.in(checks).name;
    if (site.pattern < checks.firstPredefinition())
      flags.implicitNots[site.pattern - checks.firstImplicitNot()].text.replace(span.begin,
                                                                                span.size(), name);
    else
      flags.definitions[site.pattern - checks.firstPredefinition()].text.replace(
          span.begin - Predefinition::shift, span.size(), name);
  }
  return verified(document, replaceAll(std::move(locations), name), std::move(calls));
}

/// Whether a flag can simply be written after the call's program.
bool takesFlags(const Document &document, const Call &call) {
  constexpr std::string_view program = "FileCheck";
  Range range = call.location.range;
  return call.location.file.empty()
             ? document.text().slice(range).find(program) != std::string_view::npos
             : range.end.column - range.start.column == program.size();
}

RenameResult renamePrefix(const Document &document, const Symbol &symbol, std::string_view name) {
  if (!isValidPrefix(name) || !isLetter(name.front()))
    return refuse(
        fmt::format("`{}` is not a prefix: use a letter, then letters, digits, `-` and `_`", name));
  if (std::string_view keyword = keywordEnding(fmt::format("{}:", name)); !keyword.empty())
    return refuse(fmt::format("lit would read `{}:` as a {} line", name,
                              keyword.substr(0, keyword.size() - 1)));

  std::vector<Call> calls = document.calls();
  std::vector<Location> locations;
  std::vector<Location> defaults;
  for (const auto &[index, flag, location] : enablersOf(document, symbol.name)) {
    const Call &call = document.calls()[index];
    if (call.flags().enables(name) ||
        std::ranges::count(call.flags().commentPrefixes, name, &FlagValue::text) > 0)
      return refuse(fmt::format("{} already has the prefix `{}`", call.name, name));
    // A rustc revision is its own call, and its name is more than a prefix.
    if (location && *location != call.location)
      locations.push_back(*location);
    else if (call.flags().hasDefaultPrefix() && takesFlags(document, call))
      defaults.push_back({{call.location.range.end, call.location.range.end}, call.location.file});
    else
      return refuse(
          fmt::format("{} enables `{}` without a flag that spells it out", call.name, symbol.name));
    calls[index].commandLine.flags.prefixes[flag] = {std::string(name), 0};
  }
  for (const Call &call : calls)
    if (!call.flagsComplete)
      return refuse(
          fmt::format("{} has a substitution that may enable `{}` too", call.name, symbol.name));
  for (Range range : prefixRanges(document, symbol.name))
    locations.push_back({range});

  std::vector<FileEdit> edits = replaceAll(std::move(locations), name);
  for (FileEdit &edit : replaceAll(std::move(defaults), fmt::format(" --check-prefix={}", name)))
    edits.push_back(std::move(edit));
  for (TextEdit &edit : keepAlignment(document, symbol.name, name))
    edits.push_back({{edit.range}, std::move(edit.newText)});
  std::ranges::stable_sort(edits, {}, &FileEdit::location);
  return verified(document, std::move(edits), std::move(calls));
}

} // namespace

std::optional<Range> prepareRename(const Document &document, Position position) {
  std::optional<Symbol> symbol = symbolAt(document, position);
  return symbol ? std::optional(symbol->range) : std::nullopt;
}

std::optional<RenameResult> rename(const Document &document, Position position,
                                   std::string_view newName) {
  std::optional<Symbol> symbol = symbolAt(document, position);
  if (!symbol)
    return std::nullopt;
  if (newName == symbol->name)
    return RenameResult();
  return symbol->variable ? renameVariable(document, *symbol, newName)
                          : renamePrefix(document, *symbol, newName);
}

} // namespace filecheck
