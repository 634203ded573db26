#include "core/features/completion/sources.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/characters.h"
#include "core/text/sorted.h"

#include <fmt/format.h>
#include <unordered_map>

namespace filecheck {
namespace {

struct Candidate {
  std::string_view name;
  bool numeric = false;
  size_t calls = 0; ///< In how many it is in scope.
  std::vector<std::string> values;
};

class Candidates {
public:
  void addCall(const Analysis &analysis, size_t call, Position position, uint32_t open) {
    const CheckFile &checks = analysis.document->checks(call);
    uint32_t index = checks.firstFrom(position.line);
    if (index == checks.firstFrom(position.line + 1) ||
        checks.directives[index].kind == Directive::Kind::Label)
      return;
    ++calls_;
    std::vector<ScopedVariable> scope =
        variablesBefore(checks, analysis.results[call].recovered.get(), index);
    // A string, but not a number, can be used on the line that defines it.
    const Directive &directive = checks.directives[index];
    for (const Mention &mention : directive.pattern->mentions) {
      std::string_view name = directive.pattern->nameOf(mention);
      if (!mention.defines() || isNumeric(mention.variable) ||
          directive.patternColumn + mention.name.end > open)
        continue;
      std::erase_if(scope, [&](const ScopedVariable &other) { return other.name == name; });
      scope.insert(scope.begin(), {name});
    }
    for (const ScopedVariable &variable : scope)
      add(variable);
  }

  /// Those that every call which reads the line has.
  std::vector<Candidate> take() {
    std::erase_if(all_, [&](const Candidate &candidate) { return candidate.calls < calls_; });
    return std::move(all_);
  }
  bool anyCall() const { return calls_ > 0; }

private:
  void add(const ScopedVariable &variable) {
    auto [entry, isNew] = indices_.try_emplace(variable.name, all_.size());
    if (isNew)
      all_.push_back({variable.name, variable.numeric});
    ++all_[entry->second].calls;
    if (variable.value.data())
      appendIfNew(all_[entry->second].values, std::string(variable.value));
  }

  std::vector<Candidate> all_;
  std::unordered_map<std::string_view, size_t> indices_;
  size_t calls_ = 0;
};

bool isNameCharacter(char c) { return isWordCharacter(c) || c == '$' || c == '@'; }

} // namespace

Completions completeVariable(const Analysis &analysis, Position position, uint32_t open) {
  std::string_view line = analysis.document->text().line(position.line);
  uint32_t begin = position.column;
  while (isNameCharacter(line[begin - 1]))
    --begin;
  uint32_t end = position.column;
  while (end < line.size() && isNameCharacter(line[end]))
    ++end;
  bool inExpression = line.substr(open, begin - open).starts_with("[[#");
  if (!inExpression && begin != open + 2)
    return {};
  // An editor may have typed the closing brackets already.
  std::string_view rest = line.substr(end);
  std::string_view close =
      inExpression || rest.starts_with("]]") || rest.starts_with(':') ? "" : "]]";

  Candidates candidates;
  for (size_t call = 0; call < analysis.results.size(); ++call)
    candidates.addCall(analysis, call, position, open);
  Completions completions;
  auto add = [&](std::string_view name, bool needsHash, std::string detail) {
    completions.push_back({Completion::Kind::Variable,
                           std::string(name),
                           std::move(detail),
                           {onLine(position.line, {begin, end}),
                            fmt::format("{}{}{}", needsHash ? "#" : "", name, close)}});
  };
  for (const Candidate &candidate : candidates.take())
    if (candidate.numeric || !inExpression)
      add(candidate.name, candidate.numeric && !inExpression, listValues(candidate.values));
  if (candidates.anyCall())
    add("@LINE", !inExpression, "the number of this line");
  return completions;
}

} // namespace filecheck
