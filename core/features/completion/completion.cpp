#include "core/features/completion/sources.h"
#include "core/script/script.h"
#include "core/syntax/check_file.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

const Directive *directiveBefore(const Document &document, Position position) {
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    if (uint32_t index = checks.firstFrom(position.line);
        index < checks.firstFrom(position.line + 1) &&
        checks.directives[index].headEnd <= position.column)
      return &checks.directives[index];
  }
  return nullptr;
}

/// Where the block that `text` ends in starts.
size_t openBlock(std::string_view text, std::string_view open, std::string_view close) {
  size_t at = text.rfind(open);
  return at != npos && text.find(close, at) == npos ? at : npos;
}

Completions candidatesAt(const Analysis &analysis, Position position, const Script &script,
                         std::span<const Substitution> substitutions) {
  const Document &document = *analysis.document;
  if (std::ranges::any_of(script.lines, [&](const ScriptLine &line) {
        return line.start.line == position.line && line.start < position;
      }))
    return completeScript(document.text(), position, script, substitutions);
  const Directive *directive = directiveBefore(document, position);
  if (!directive)
    return completeHead(document, position);

  std::string_view line = document.text().line(position.line);
  std::string_view typed = line.substr(0, position.column).substr(directive->headEnd);
  if (directive->pattern->mode.literal || openBlock(typed, "{{", "}}") != npos)
    return {};
  if (size_t open = openBlock(typed, "[[", "]]"); open != npos)
    return completeVariable(analysis, position, directive->headEnd + open);
  return trim(line.substr(position.column)).empty() ? completeOutputLine(analysis, position)
                                                    : Completions();
}

/// Whether taking the completion would add nothing to what is typed.
bool isTypedOut(const Completion &completion, std::string_view typed) {
  std::string_view whole = completion.edit.newText;
  switch (completion.kind) {
  case Completion::Kind::Variable: // it is not whole before its `]]`
    return false;
  case Completion::Kind::Flag: // FileCheck takes one dash or two
    return typed == whole || (whole.starts_with("--") && typed == whole.substr(1));
  case Completion::Kind::OutputLine:
    return trim(typed) == trim(whole);
  default:
    return typed == whole;
  }
}

} // namespace

std::vector<Completion> complete(const Analysis &analysis, Position position, const Script &script,
                                 std::span<const Substitution> substitutions) {
  Completions completions = candidatesAt(analysis, position, script, substitutions);
  // An open list would take the Enter that was meant to end the line.
  bool isWhole = std::ranges::any_of(completions, [&](const Completion &each) {
    return isTypedOut(each, analysis.document->text().slice({each.edit.range.start, position}));
  });
  return isWhole ? Completions() : completions;
}

} // namespace filecheck
