#include "core/edit/renames.h"

#include "core/text/characters.h"

namespace filecheck {

uint32_t Renames::scopeOf(std::string_view name, uint32_t outputLine) {
  if (name.front() != '%' && name.front() != '^')
    return none;
  if (!function_.contains(outputLine))
    function_ = functions_.scopeAt(outputLine);
  return function_.line;
}

const Renames::Scope &Renames::read(uint32_t first) {
  auto [entry, isNew] = scopes_.try_emplace(first);
  Scope &scope = entry->second;
  if (!isNew)
    return scope;
  LineSpan lines{0, output_.lineCount()};
  if (first != none) {
    ir::Values values(output_, functions_.scopeAt(first));
    lines = {first, values.function().end};
    for (const ir::Value &value : values.all())
      scope.definitions.insert(value.name);
  }
  for (uint32_t line = lines.begin; line < lines.end; ++line) {
    std::vector<ir::Word> words = ir::wordsOf(output_.line(line));
    for (const ir::Word &word : words)
      scope.words.insert(word.text);
    if (words.size() > 1 && words[0].text == "attributes")
      scope.definitions.emplace(words[1].text);
  }
  return scope;
}

void Renames::add(const NamePair &names, uint32_t outputLine, bool isTied) {
  uint32_t scope = scopeOf(names.before, outputLine);
  Evidence &evidence = byOldName_[{scope, names.before}];
  evidence.newNames.insert(names.after);
  evidence.lines.insert(outputLine);
  evidence.isDefined |= names.defines;
  evidence.isDefinedInPlace |= names.defines && isTied;
  byNewName_[{scope, names.after}].insert(names.before);
}

std::optional<EditCause> Renames::causeOf(const NamePair &names, uint32_t outputLine) {
  uint32_t first = scopeOf(names.before, outputLine);
  const Evidence &evidence = byOldName_[{first, names.before}];
  if (evidence.newNames.size() > 1 || byNewName_[{first, names.after}].size() > 1)
    return std::nullopt;
  const Scope &scope = read(first);
  // An old name that is still there may be what the check was about, unless its definition says no.
  bool isThere = scope.words.contains(names.before) || scope.definitions.contains(names.before);
  bool isProven =
      !isThere || evidence.isDefinedInPlace || (evidence.isDefined && evidence.lines.size() > 1);
  auto renamedIf = [](bool condition, const char *summary) {
    return condition ? std::optional(EditCause{EditClass::Renamed, summary}) : std::nullopt;
  };
  bool isNumbered = isDigit(names.after[1]);
  switch (names.after.front()) {
  case '!':
    return renamedIf(true, "metadata is renumbered");
  case '#': // In assembly `#4` is a constant.
    return renamedIf(!isNumbered || scope.definitions.contains(names.after),
                     "attributes are renumbered");
  case '@':
    return renamedIf(isProven, "globals are renumbered");
  case '.':
    return renamedIf(isProven, "labels are renumbered");
  default: // `%eax` and `%struct.S` are no values.
    return renamedIf(isProven && (isNumbered || scope.definitions.contains(names.after)),
                     "values have other names");
  }
}

} // namespace filecheck
