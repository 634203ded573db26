#include "core/features/views/views.h"

#include "core/script/script.h"
#include "core/syntax/check_file.h"
#include "core/text/blanks.h"
#include "core/text/characters.h"

#include <map>

namespace filecheck {

std::vector<OutlineEntry> outline(const Document &document, const Script &script) {
  std::map<uint32_t, OutlineEntry> byLine;
  auto add = [&](OutlineEntry::Kind kind, std::string_view name, std::string_view detail,
                 Range range) {
    if (!trim(name).empty() && !byLine.contains(range.start.line))
      byLine[range.start.line] = {kind, collapseBlanks(trim(name)), std::string(detail), range,
                                  range};
  };
  for (const Step *command : script.commands())
    add(OutlineEntry::Kind::Command, command->text.text(), "RUN", command->range);

  std::vector<const CheckFile *> files;
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (document.firstCallLike(call) == call)
      files.push_back(&document.checks(call));
  for (const CheckFile *checks : files)
    for (const Directive &directive : checks->directives)
      if (directive.kind == Directive::Kind::Label)
        add(OutlineEntry::Kind::Label, directive.pattern->text, checks->prefixOf(directive),
            directive.range());

  std::vector<OutlineEntry> entries;
  for (auto next = byLine.begin(); next != byLine.end();) {
    OutlineEntry &entry = entries.emplace_back(std::move(next++->second));
    uint32_t limit = next == byLine.end() ? none : next->first;
    for (const CheckFile *checks : files)
      if (uint32_t end = checks->firstFrom(limit);
          end > 0 && entry.kind == OutlineEntry::Kind::Label)
        entry.range.end = std::max(entry.range.end, checks->directives[end - 1].range().end);
  }
  return entries;
}

} // namespace filecheck
