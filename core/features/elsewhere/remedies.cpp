#include "core/features/elsewhere/remedies.h"

#include "core/edit/line_edits.h"
#include "core/features/elsewhere/bots.h"
#include "core/text/sorted.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace filecheck {
namespace {

/// Gathers insertions next to words. A definition may serve several commands, and gets only one.
class Insertions {
public:
  void before(const Word &word, std::string text) { add(word, std::move(text), &Range::start); }
  void after(const Word &word, std::string text) { add(word, std::move(text), &Range::end); }

  std::optional<Fix> fix(std::string title) {
    sortEdits(edits_);
    return edits_.empty() ? std::nullopt : std::optional(Fix{std::move(title), edits_});
  }

private:
  void add(const Word &word, std::string text, Position Range::*side) {
    if (std::optional<Range> range = word.value.firstRange(); range && !word.quoted)
      appendIfNew(edits_, {{*range.*side, *range.*side}, std::move(text)});
  }

  std::vector<TextEdit> edits_;
};

void forEachWord(const TestSetup &setup, auto visit) {
  for (const ToolCommand &tool : setup.tools) {
    std::ranges::for_each(tool.words, visit);
    for (const Redirection &redirection : tool.redirections)
      visit(redirection.target);
  }
}

} // namespace

const Word &wordBeforeFlags(const ToolCommand &tool) {
  return tool.words[tool.words.size() > 1 && tool.words[1].text().starts_with("-cc1")];
}

std::optional<Fix> nameTarget(const TestSetup &setup, const Text &text, std::string_view triple) {
  Insertions insertions;
  for (const ToolCommand &tool : setup.tools)
    if (usesDefaultTarget(tool, "%s", text))
      insertions.after(wordBeforeFlags(tool), targetFlag(tool, triple));
  return insertions.fix(fmt::format("Name the target `{}`", triple));
}

std::optional<Fix> keepValueNames(const TestSetup &setup) {
  Insertions insertions;
  for (const ToolCommand &tool : setup.tools)
    if (tool.leavesValueNamesToBuild())
      insertions.after(tool.words.front(), " -fno-discard-value-names");
  return insertions.fix("Add `-fno-discard-value-names`");
}

std::optional<Fix> removeTemporaries(const TestSetup &setup, const Text &text) {
  std::vector<std::string> names;
  forEachWord(setup, [&](const Word &word) {
    if (size_t at = word.text().find("%t"); at != npos) {
      std::string_view tail = leading(std::string_view(word.text()).substr(at + 2),
                                      [](char c) { return isPrefixCharacter(c) || c == '.'; });
      if (!tail.starts_with("arget"))
        appendIfNew(names, fmt::format("%t{}", tail));
    }
  });
  if (names.empty())
    return std::nullopt;
  std::string command = fmt::format("rm -rf {}", fmt::join(names, " "));
  return Fix{fmt::format("Start with `{}`", command), {setup.insertFirst(text, "RUN: " + command)}};
}

std::optional<Fix> makeTemporary(const TestSetup &setup, std::string_view file) {
  Insertions insertions;
  forEachWord(setup, [&](const Word &word) {
    if (word.text() == file || word.text().starts_with(fmt::format("{}/", file)))
      insertions.before(word, "%t.");
    else if (word.text().ends_with(fmt::format("={}", file)))
      insertions.before({word.value.slice(word.text().size() - file.size())}, "%t.");
  });
  return insertions.fix(fmt::format("Write `%t.{}`", file));
}

std::optional<Fix> hidePath(const TestSetup &setup) {
  Insertions insertions;
  for (const ToolCommand &tool : setup.tools)
    if (tool.name == "opt" || tool.kind == ToolCommand::Kind::Llc)
      if (auto input = std::ranges::find(tool.words, "%s", &Word::text); input != tool.words.end())
        insertions.before(*input, "< ");
  return insertions.fix("Read the test from standard input");
}

} // namespace filecheck
