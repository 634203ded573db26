#include "core/script/implied_script.h"

#include "core/script/shell.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

constexpr size_t maxRevisions = 256;

/// `//@[revisions] name: value`.
struct Directive {
  std::string revisions; ///< Each between commas. Empty for all of them.
  std::string name;
  std::vector<Word> words;

  bool appliesTo(const std::string &revision) const {
    return revisions.empty() || revisions.find(',' + revision + ',') != std::string::npos;
  }
};

std::vector<Directive> findDirectives(const Text &text) {
  std::vector<Directive> directives;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    std::string_view rest = trim(line.substr(line.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    if (!rest.starts_with("//@"))
      continue;
    rest = trim(rest.substr(3));
    Directive &directive = directives.emplace_back();
    if (size_t close = rest.find(']'); rest.starts_with('[') && close != rest.npos) {
      directive.revisions = ',' + std::string(rest.substr(1, close - 1)) + ',';
      std::erase(directive.revisions, ' ');
      rest = trim(rest.substr(close + 1));
    }
    size_t colon = rest.find(':');
    if (colon == rest.npos)
      continue;
    directive.name = trim(rest.substr(0, colon));
    rest.remove_prefix(colon + 1);
    Spelled value(rest, {number, static_cast<uint32_t>(rest.data() - line.data())});
    directive.words = parseShell(value, Dialect::Internal).front().words;
  }
  return directives;
}

/// Quotes `word` for both the shell and the substitutions, so that it stays one word of text.
Spelled literal(Spelled word) {
  word.replace("'", Spelled("'\\''"));
  word.replace("%", Spelled("%%"));
  Spelled result("'");
  result.append(word);
  result.append("'");
  return result;
}

Spelled flagsOf(const std::vector<Directive> &directives, std::string_view name,
                const std::string &revision) {
  Spelled flags;
  for (const Directive &directive : directives) {
    if (directive.name != name || !directive.appliesTo(revision))
      continue;
    for (const Word &word : directive.words) {
      flags.append(" ");
      flags.append(literal(word.value));
    }
  }
  return flags;
}

} // namespace

bool isRustcTest(const Text &text) {
  std::vector<Directive> directives = findDirectives(text);
  auto contains = [&](std::string_view word) {
    return text.bytes().find(word) != std::string::npos;
  };
  // Its other suites have revisions too, but their comments never start with one.
  auto namesChecks = [&](const Directive &directive) {
    return directive.name == "filecheck-flags" ||
           (directive.name == "revisions" &&
            std::ranges::any_of(directive.words, [&](const Word &word) {
              return contains("// " + word.text() + ':') ||
                     contains("// " + word.text() + "-LABEL:");
            }));
  };
  return !directives.empty() &&
         (contains("// CHECK") || std::ranges::any_of(directives, namesChecks));
}

Script impliedScript(const Text &text, std::string_view producer, bool rustc) {
  std::vector<Directive> directives = findDirectives(text);
  std::vector<Spelled> revisions;
  for (const Directive &directive : directives)
    if (directive.name == "revisions")
      for (const Word &word : directive.words)
        if (revisions.size() < maxRevisions)
          revisions.push_back(word.value);
  if (revisions.empty())
    revisions.emplace_back();

  Script script;
  for (const Spelled &revision : revisions) {
    Spelled command(producer);
    command.replace("%{revision}", literal(Spelled(revision.text())));
    command.replace("%{compile-flags}", flagsOf(directives, "compile-flags", revision.text()));
    if (producer.find("FileCheck") == producer.npos) {
      command.append(producer.empty() ? "FileCheck %s" : " | FileCheck %s");
      if (rustc)
        command.append(" --allow-unused-prefixes --check-prefix=CHECK");
      if (rustc && !revision.empty()) {
        command.append(" --check-prefix=");
        command.append(literal(revision));
      }
      command.append(flagsOf(directives, "filecheck-flags", revision.text()));
    }
    script.steps.push_back({Keyword::Run, revision.firstRange().value_or(text.lineRange(0)),
                            revision.text(), std::move(command)});
  }
  return script;
}

} // namespace filecheck
