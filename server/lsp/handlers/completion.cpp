// Completion in directives and on RUN lines.
#include "core/features/completion/completion.h"
#include "core/script/substitutions.h"
#include "server/lsp/convert/positions.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"

namespace filecheck::lsp {
namespace {

int completionItemKind(Completion::Kind kind, const Abilities &client) {
  constexpr int text = 1, variable = 6, property = 10, value = 12, keyword = 14, constant = 21;
  switch (kind) {
  case Completion::Kind::Variable:
    return variable;
  case Completion::Kind::OutputLine:
    return text;
  case Completion::Kind::Flag:
    return property;
  case Completion::Kind::Substitution:
    // Every client knows the kinds of the protocol's first version, which end at 18.
    return client.knows("textDocument/completion/completionItemKind", constant) ? constant : value;
  default:
    return keyword;
  }
}

/// A `%` or `,` typed in a pattern or in prose must not open a list that Enter would accept.
bool wouldIntrude(const Query &query, const Completion &completion) {
  constexpr int byCharacter = 2;
  bool isStarted = completion.edit.range.start < query.position();
  return member(query.params, "context/triggerKind") == byCharacter &&
         completion.kind ==
             (isStarted ? Completion::Kind::OutputLine : Completion::Kind::Directive);
}

std::vector<Substitution> knownSubstitutions(const Snapshot &file) {
  Settings::Table own = file.test.settings->substitutions;
  if (const auto &run = file.joined.run)
    own.insert(own.end(), run->substitutions.begin(), run->substitutions.end());
  return builtinSubstitutions(own);
}

Json completionsAt(Query &query, const Checked &checked) {
  std::vector<Completion> completions = complete(
      checked.analysis, query.position(), *query.file.test.script, knownSubstitutions(query.file));
  if (completions.empty() || wouldIntrude(query, completions.front()))
    return nullptr;
  bool isOutput = completions.front().kind == Completion::Kind::OutputLine;
  Json items;
  for (const Completion &completion : completions) {
    std::string rank = std::to_string(items.size());
    Json &item = items.emplace_back();
    item["label"] = displayable(completion.label);
    item["kind"] = completionItemKind(completion.kind, query.client);
    item["sortText"] = std::string(std::max<size_t>(6, rank.size()) - rank.size(), '0') + rank;
    item["textEdit"] = toJson(completion.edit, query.file.text());
    if (!completion.detail.empty())
      item["detail"] = displayable(completion.detail);
    // An output line may hold what is typed only in a part that its pattern writes as a variable.
    std::string_view typed = query.file.text().slice(completion.edit.range);
    if (isOutput && !completion.label.starts_with(typed))
      item["filterText"] = std::string(typed) + completion.label;
  }
  return {{"isIncomplete", completions.front().kind != Completion::Kind::Variable},
          {"items", std::move(items)}};
}

} // namespace

void addCompletion(Features &features) {
  features.capabilities["completionProvider"]["triggerCharacters"] =
      Json::array({"[", "#", ":", "-", "%", "=", ","});
  features.onChecked("textDocument/completion", completionsAt);
}

} // namespace filecheck::lsp
