#include "core/features/completion/sources.h"
#include "core/host/comments.h"
#include "core/script/script.h"
#include "core/script/substitutions.h"
#include "core/syntax/directive_finder.h"
#include "core/text/characters.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>

namespace filecheck {
namespace {

using Entry = std::pair<std::string_view, std::string_view>;

constexpr std::array<Entry, 17> flags{{
    {"--check-prefix=", "read this prefix in place of CHECK"},
    {"--check-prefixes=", "read these prefixes, with commas between them"},
    {"--implicit-check-not=", "a pattern that must be in no gap between matches"},
    {"--input-file=", "check this file in place of standard input"},
    {"-D", "define a variable: -DNAME=text or -D#NAME=number"},
    {"--match-full-lines", "each pattern must match a whole line"},
    {"--strict-whitespace", "spaces and tabs must match exactly"},
    {"--enable-var-scope", "each label drops the variables without a $"},
    {"--allow-empty", "accept an empty input"},
    {"--allow-unused-prefixes", "accept a prefix that has no directive"},
    {"--ignore-case", "match upper and lower case alike"},
    {"--comment-prefixes=", "use these in place of COM and RUN"},
    {"--allow-deprecated-dag-overlap", "DAG directives may match the same text"},
    {"--dump-input=", "when to print the input: always, fail or never"},
    {"--dump-input-context=", "how many lines to print around each one shown"},
    {"--dump-input-filter=", "which lines to print: all, annotation-full, annotation or error"},
    {"-v", "print each match"},
}};

constexpr std::array<Entry, 7> litSubstitutions{{
    {"%s", "this test"},
    {"%t", "a temporary file name, for this test alone"},
    {"%S", "the folder of this test"},
    {"%p", "the folder of this test"},
    {"%basename_t", "the last part of %t, without .tmp"},
    {"%(line)", "the number of this line"},
    {"%if", "%if feature %{ text %} %else %{ text %}"},
}};

/// The command up to the position, with the lines that it continues.
std::string commandUpTo(const Text &text, Position position) {
  uint32_t first = position.line;
  while (first > 0 && trim(text.line(first - 1)).ends_with('\\'))
    --first;
  return std::string(text.slice({{first, 0}, position}));
}

bool isInFileCheckCall(std::string command) {
  char quote = '\0';
  size_t stage = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    char &c = command[at];
    if (c == '\n') // The next line's comment mark may be a `;`.
      at = std::min(command.find(':', at), command.size());
    else if (c == '"' || c == '\'')
      quote = quote == c ? '\0' : quote ? quote : c;
    else if (!quote && (c == '|' || c == ';' || (c == '&' && command[at - (at > 0)] != '>')))
      stage = at;
    c = toLower(c);
  }
  return !quote && command.find("filecheck", stage) != npos;
}

/// The prefixes of what looks like a directive, whether or not a call enables them.
std::set<std::string_view> prefixesIn(const Text &text) {
  std::set<std::string_view> prefixes;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    size_t begin = std::ranges::find_if(line, isAlphanumeric) - line.begin();
    if (begin == line.size() || !isUpper(line[begin]) || !isCommentLead(line.substr(0, begin)))
      continue;
    for (size_t end = begin + 1; end < line.size() && isPrefixCharacter(line[end - 1]); ++end)
      if (readHead(line.substr(end))) {
        prefixes.insert(line.substr(begin, end - begin));
        break;
      }
  }
  std::erase_if(prefixes, [](std::string_view prefix) {
    return std::ranges::any_of(prefix, isLower) || endsWithHostSyntax(fmt::format("{}:", prefix)) ||
           prefix == "COM" || prefix == "NOTE" || prefix == "FIXME" || prefix == "TODO";
  });
  return prefixes;
}

class ScriptCompleter {
public:
  ScriptCompleter(const Text &text, Position position)
      : text_(text), position_(position), before_(text.slice({{position.line, 0}, position})) {}

  Completions complete(const Script &script, std::span<const Substitution> table) {
    size_t word = before_.find_last_of(" \t") + 1;
    size_t percent = before_.rfind('%');
    if (percent != npos && percent >= word && before_.find_first_of("}.\"'", percent) == npos)
      addSubstitutions(percent, script, table);
    else if (isInFileCheckCall(commandUpTo(text_, position_)))
      addArguments(word);
    return std::move(completions_);
  }

private:
  void add(Completion::Kind kind, size_t begin, std::string_view label, std::string_view detail) {
    if (std::ranges::count(completions_, label, &Completion::label) == 0)
      completions_.push_back(
          {kind,
           std::string(label),
           std::string(detail),
           {{{position_.line, static_cast<uint32_t>(begin)}, position_}, std::string(label)}});
  }

  void addSubstitutions(size_t begin, const Script &script, std::span<const Substitution> table) {
    auto offer = [&](std::string_view key, std::string_view detail) {
      if (key.starts_with(before_.substr(begin)))
        add(Completion::Kind::Substitution, begin, key, detail);
    };
    for (auto step = script.steps.rbegin(); step != script.steps.rend(); ++step)
      if (step->keyword != Keyword::Run && step->range.end.line < position_.line)
        offer(step->name, step->text.text());
    for (auto [key, meaning] : litSubstitutions)
      offer(key, meaning);
    // A path is a placeholder until a run, and would mean nothing to the reader.
    for (const Substitution &entry : table)
      offer(entry.key, entry.value.text().find("LIT_") == npos ? entry.value.text() : "");
  }

  void addArguments(size_t word) {
    std::string_view typed = before_.substr(word);
    auto takesPrefixes = [](std::string_view flag) {
      return flag.ends_with("-check-prefix") || flag.ends_with("-check-prefixes");
    };
    size_t equals = typed.find('=');
    if (takesPrefixes(equals == npos ? trim(before_.substr(0, word)) : typed.substr(0, equals))) {
      std::string listed = fmt::format(",{}", typed.substr(equals + 1));
      for (std::string_view prefix : prefixesIn(text_))
        if (listed.find(fmt::format(",{},", prefix)) == npos)
          add(Completion::Kind::Prefix, word + typed.find_last_of("=,") + 1, prefix, "");
    } else if (equals == npos && (typed.empty() || typed.starts_with('-'))) {
      for (auto [flag, meaning] : flags)
        add(Completion::Kind::Flag, word, flag, meaning);
    }
  }

  const Text &text_;
  Position position_;
  std::string_view before_;
  Completions completions_;
};

} // namespace

Completions completeScript(const Text &text, Position position, const Script &script,
                           std::span<const Substitution> substitutions) {
  return ScriptCompleter(text, position).complete(script, substitutions);
}

} // namespace filecheck
