#include "core/script/unknown_substitutions.h"

#include "core/script/spelled_calls.h"
#include "core/script/substitutions.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// The name that `text` starts with, if any.
std::string_view nameAt(std::string_view text) {
  constexpr size_t longestName = 128;
  text = text.substr(0, longestName);
  if (text.starts_with('{') && text.size() > 1 && (isLetter(text[1]) || text[1] == '_'))
    return text.starts_with("{readfile:") ? "" : text.substr(0, text.find('}') + 1);
  if (text.empty() || !isLetter(text[0]))
    return {};
  return {text.begin(), std::ranges::find_if_not(text, isPrefixCharacter)};
}

/// Whether a file can be named after this start of a command: it is neither a program nor a prefix.
bool mayBeFileAfter(std::string_view before) {
  std::string_view word = trim(before).substr(trim(before).find_last_of(" \t") + 1);
  return !word.empty() && word != "not" && !endsWithAny(word, {"|", "&&", ";"}) &&
         !contains(word, "prefix") && !before.ends_with('-');
}

std::optional<std::string> cutSubstitution(std::string_view word, const PercentNames &names) {
  for (auto [letter, path] : {std::pair{'s', placeholder::test},
                              {'S', placeholder::folder},
                              {'p', placeholder::folder},
                              {'t', placeholder::temporary}}) {
    size_t at = word.find(path);
    if (at == std::string_view::npos)
      continue;
    std::string_view rest = nameAt(word.substr(at + path.size()));
    std::string name = fmt::format("%{}{}", letter, rest);
    if (!rest.empty() && rest[0] != '{' && names.contains(name))
      return name;
  }
  return std::nullopt;
}

} // namespace

PercentNames percentNamesOf(const Script &script) {
  PercentNames names, temporaries;
  for (const Step &step : script.steps) {
    std::string_view text = step.text.text();
    for (size_t at = text.find('%'); at != text.npos; at = text.find('%', at + 1)) {
      std::string name = fmt::format("{}{}", at > 0 && text[at - 1] == '%' ? "%%" : "%",
                                     nameAt(text.substr(at + 1)));
      (name.starts_with("%t") && mayBeFileAfter(text.substr(0, at)) ? temporaries : names)
          .insert(name);
    }
  }
  std::erase_if(names, [&](const std::string &name) { return temporaries.contains(name); });
  return names;
}

std::optional<std::string> leftoverSubstitution(const Word &word, const PercentNames &names) {
  std::string_view text = word.text();
  for (size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 1)) {
    std::string name = fmt::format("%{}", nameAt(text.substr(at + 1)));
    // One letter is a format, as in `%d`.
    if (name.size() > 2)
      return names.contains('%' + name) ? std::nullopt : std::optional(name);
  }
  return cutSubstitution(text, names);
}

std::optional<std::string> unknownSubstitution(const Stage &stage, const PercentNames &names) {
  size_t program = invocationOf(stage).program;
  bool isCall = findFileCheck(stage).has_value();
  for (size_t at = 0; at < stage.words.size(); ++at) {
    const Word &word = stage.words[at];
    if (at > program) {
      bool isPattern =
          isCall && word.text().starts_with('-') && word.text().find("prefix") == std::string::npos;
      bool followsPatternFlag = isCall && stage.words[at - 1].text().ends_with("-check-not");
      if (word.quoted || isPattern || followsPatternFlag ||
          isOneOf(baseName(stage.words[program].text()),
                  {"printf", "date", "stat", "find", "sed", "awk", "grep", "egrep"}))
        continue;
    }
    if (auto name = leftoverSubstitution(word, names))
      return name;
  }
  for (const Redirection &redirection : stage.redirections)
    if (auto name = leftoverSubstitution(redirection.target, names);
        name && !redirection.target.quoted)
      return name;
  return std::nullopt;
}

} // namespace filecheck
