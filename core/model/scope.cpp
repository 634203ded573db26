#include "core/model/scope.h"

namespace filecheck {

const Search *placeOf(const Trace &trace, uint32_t directive) {
  if (trace.lastSearch[directive] == none)
    return nullptr;
  const Search &search = trace.searches[trace.lastSearch[directive]];
  return search.outcome == Outcome::Matched || search.outcome == Outcome::Assumed ? &search
                                                                                  : nullptr;
}

std::vector<ScopedVariable> variablesBefore(const CheckFile &checks, const Trace *trace,
                                            uint32_t index) {
  std::vector<ScopedVariable> variables;
  std::vector<bool> seen(checks.variableLimit);
  bool localsAreGone = false;
  auto add = [&](uint32_t definer, const Mention &mention, std::string_view value) {
    if (!mention.defines() || seen[mention.variable] || (localsAreGone && !mention.global))
      return;
    seen[mention.variable] = true;
    variables.push_back(
        {checks.pattern(definer).nameOf(mention), isNumeric(mention.variable), definer, value});
  };

  while (index-- > 0) {
    const Directive &directive = checks.directives[index];
    localsAreGone |= directive.kind == Directive::Kind::Label && checks.flags.enableVarScope;
    if (directive.kind == Directive::Kind::Not)
      continue;
    const Search *search = trace ? placeOf(*trace, index) : nullptr;
    for (size_t at = directive.pattern->mentions.size(); at-- > 0;)
      add(index, directive.pattern->mentions[at],
          search ? trace->valuesOf(*search)[at] : std::string_view());
  }
  for (uint32_t flag = 0; flag < checks.predefinitions.size(); ++flag)
    if (const Predefinition &definition = checks.predefinitions[flag]; definition.value)
      add(checks.firstPredefinition() + flag, definition.pattern->mentions.back(),
          *definition.value);
  return variables;
}

} // namespace filecheck
