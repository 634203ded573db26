#include "core/features/repair/environment.h"

#include "core/ir/words.h"
#include "core/text/sorted.h"

namespace filecheck::repairing {

Environment::Environment(const CheckFile &checks) : variables_(checks.variableLimit) {
  for (const Predefinition &definition : checks.predefinitions) {
    if (!definition.value)
      continue;
    const Mention &mention = definition.pattern->mentions.back();
    set(mention.variable, {.value = *definition.value,
                           .name = definition.pattern->nameOf(mention),
                           .global = mention.global});
  }
}

Environment Environment::before(const Trace &trace, uint32_t directive) {
  Environment environment(*trace.checks);
  for (uint32_t index = 0; index < directive; ++index) {
    if (trace.checks->directives[index].kind == Directive::Kind::Label &&
        trace.checks->flags.enableVarScope)
      environment.clearLocals();
    environment.bindAsTraced(trace, index);
  }
  return environment;
}

const Environment::Variable &Environment::operator[](VariableId variable) const {
  static const Variable unknown;
  return variable < variables_.size() ? variables_[variable] : unknown;
}

bool Environment::isOrphaned(std::string_view name) const {
  return std::ranges::any_of(variables_,
                             [&](const Variable &v) { return v.orphaned && v.name == name; });
}

std::vector<std::string_view> Environment::read(const Pattern &pattern) const {
  std::vector<std::string_view> values;
  values.reserve(pattern.mentions.size());
  for (const Mention &mention : pattern.mentions)
    values.push_back(mention.role == Mention::Role::Use ? (*this)[mention.variable].value
                                                        : std::string_view());
  return values;
}

std::vector<ScopedVariable> Environment::holdersIn(std::string_view text) const {
  constexpr size_t longestLead = 4; // The `%` of `%x`, the `v` of `v12`, the `%arg` of `%arg0`.
  std::vector<std::pair<size_t, VariableId>> found;
  auto add = [&](std::string_view value) {
    for (auto [entry, end] = byValue_.equal_range(value); entry != end; ++entry)
      found.emplace_back(history_.size() - variables_[entry->second].age, entry->second);
  };
  for (const ir::Word &word : ir::wordsOf(text))
    for (size_t lead = 0; lead <= longestLead && lead < word.text.size(); ++lead)
      add(word.text.substr(lead));
  sortAndDeduplicate(found);
  std::vector<ScopedVariable> holders;
  holders.reserve(found.size());
  for (auto [age, id] : found)
    holders.push_back(
        {.name = variables_[id].name, .numeric = isNumeric(id), .value = variables_[id].value});
  return holders;
}

void Environment::bind(const Pattern &pattern, std::span<const std::string_view> values) {
  for (size_t at = 0; at < pattern.mentions.size(); ++at)
    if (const Mention &mention = pattern.mentions[at]; mention.defines())
      set(mention.variable, {values.empty() ? std::string_view() : values[at],
                             pattern.nameOf(mention), &pattern, mention.piece, mention.global});
}

void Environment::bindAsTraced(const Trace &trace, uint32_t directive) {
  if (trace.checks->directives[directive].kind == Directive::Kind::Not)
    return;
  const Search *search = placeOf(trace, directive);
  bind(trace.checks->pattern(directive),
       search ? trace.valuesOf(*search) : std::span<const std::string_view>());
}

void Environment::orphan(const Pattern &pattern) {
  for (const Mention &mention : pattern.mentions)
    if (mention.defines())
      set(mention.variable,
          {{}, pattern.nameOf(mention), &pattern, mention.piece, mention.global, true});
}

void Environment::clearLocals() {
  for (VariableId id = 0; id < variables_.size(); ++id)
    if (!variables_[id].global && !variables_[id].name.empty())
      set(id, {});
}

void Environment::undo(size_t mark) {
  for (; history_.size() > mark; history_.pop_back())
    assign(history_.back().first, history_.back().second);
}

void Environment::set(VariableId id, Variable variable) {
  variables_.resize(std::max<size_t>(variables_.size(), id + 1));
  history_.emplace_back(id, variables_[id]);
  variable.age = history_.size();
  assign(id, variable);
}

void Environment::assign(VariableId id, Variable variable) {
  auto [first, last] = byValue_.equal_range(variables_[id].value);
  if (auto entry = std::find_if(first, last, [&](auto &pair) { return pair.second == id; });
      entry != last)
    byValue_.erase(entry);
  if (!variable.value.empty())
    byValue_.emplace(variable.value, id);
  variables_[id] = variable;
}

} // namespace filecheck::repairing
