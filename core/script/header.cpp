#include "core/script/header.h"

#include "core/regex/searcher.h"
#include "core/syntax/pattern_pool.h"
#include "core/text/sorted.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace filecheck {
namespace {

constexpr size_t maxHeaderCalls = 256;
constexpr PatternMode headerMode{.strictWhitespace = true};

/// What one pattern captured on one line, by variable.
using Fields = std::map<std::string, Spelled, std::less<>>;

const Spelled &fieldOf(const Fields &fields, std::string_view name) {
  static const Spelled nothing;
  auto found = fields.find(name);
  return found == fields.end() ? nothing : found->second;
}

/// In the order of the text, for each pattern.
void findFields(const Text &text, const Pattern &pattern, std::vector<Fields> &found) {
  regex::Searcher searcher;
  uint32_t from = text.bytes().starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
  while (from < text.size() && searcher.search(pattern.program, text.bytes().substr(from)) ==
                                   regex::Searcher::Result::Found) {
    Fields &fields = found.emplace_back();
    for (const Mention &mention : pattern.mentions) {
      if (!mention.defines())
        continue;
      Span span = searcher.group(pattern.pieces[mention.piece].slot);
      std::string_view value = text.bytes().substr(from + span.begin, span.size());
      fields[std::string(pattern.nameOf(mention))] =
          Spelled(value.substr(0, value.find_first_of("\r\n")), text.positionOf(from + span.begin));
    }
    from = text.lineStart(text.positionOf(from + searcher.match().begin).line + 1);
  }
}

std::vector<Spelled> namesIn(const Spelled &list) {
  std::vector<Spelled> names;
  for (size_t at = 0; at < list.size(); ++at)
    if (size_t size = leading(std::string_view(list.text()).substr(at), isPrefixCharacter).size()) {
      names.push_back(list.slice(at, at + size));
      at += size;
    }
  return names;
}

/// No shell reads these. Blanks separate them, and only single quotes keep blanks in a word.
void appendWords(const Spelled &list, std::vector<Spelled> &words) {
  const std::string &text = list.text();
  for (size_t at = 0; (at = text.find_first_not_of(" \t", at)) != npos;) {
    bool quoted = text[at] == '\'';
    at += quoted;
    size_t end = std::min(text.find_first_of(quoted ? "'" : "' \t", at), text.size());
    words.push_back(list.slice(at, end));
    at = end + quoted;
  }
}

void enablePrefix(const Spelled &prefix, HeaderCall &call) {
  call.flags.emplace_back("--check-prefix=").append(prefix);
}

void applyFields(const Fields &fields, HeaderCall &call) {
  std::vector<Spelled> revisions = namesIn(fieldOf(fields, "FOR"));
  if (!revisions.empty() &&
      std::ranges::count(revisions, call.revision.text(), &Spelled::text) == 0)
    return;
  appendWords(fieldOf(fields, "FLAGS"), call.flags);
  appendWords(fieldOf(fields, "ARGS"), call.arguments);
  if (fields.contains("DIRECTIVE"))
    call.directives.push_back(fieldOf(fields, "DIRECTIVE").trimmed().text());
}

/// A runner may have other kinds of test with the same header, whose comments are no checks.
bool hasChecks(const Text &text, std::span<const Fields> lines) {
  auto startsComment = [&](std::string_view word) {
    return std::ranges::any_of(Words{"// ", "# ", "; "}, [&](std::string_view mark) {
      return contains(text.bytes(), fmt::format("{}{}", mark, word));
    });
  };
  auto isPrefix = [&](const Spelled &name) {
    return startsComment(name.text() + ':') || startsComment(name.text() + "-LABEL:");
  };
  return startsComment("CHECK") || std::ranges::any_of(lines, [&](const Fields &fields) {
           return fields.contains("FLAGS") ||
                  std::ranges::any_of(namesIn(fieldOf(fields, "REVISIONS")), isPrefix);
         });
}

} // namespace

std::span<const HeaderFormat> shippedHeaderFormats() {
  static const std::vector<HeaderFormat> formats = [] {
    std::string blanks = "{{[[:blank:]]*}}";
    std::string rustc = "{{^[[:blank:]]*}}//@" + blanks;
    std::string some = rustc + R"([[FOR:(\[[-_,A-Za-z0-9 ]*\])?]])" + blanks;
    std::vector<HeaderFormat> all{
        {"*.rs",
         {rustc + "revisions:[[REVISIONS:.*]]", some + "filecheck-flags:[[FLAGS:.*]]",
          some + "compile-flags:[[ARGS:.*]]", some + "[[DIRECTIVE:.*]]"},
         "--allow-unused-prefixes --check-prefix=CHECK"}};
    std::string slang =
        "{{^[[:blank:]]*}}//{{/*[[:blank:]]*(DIAGNOSTIC_)?}}TEST{{(\\([^)]*\\))?}}:{{[^:]*[(,] *}}";
    for (const char *files : {"*.slang", "*.hlsl", "*.glsl"})
      all.push_back(
          {files,
           {slang + "filecheck{{(-buffer)?}}=[[PREFIX:[-_A-Za-z0-9]+]]{{[^:]*:?}}[[ARGS:.*]]",
            "{{^[[:blank:]]*}}//{{.*}}EST{{.*\\(}}[[OTHER:[^()]*=[^()]*]])",
            "{{^[[:blank:]]*}}//{{/* *}}"
            "[[OTHER:(DIAGNOSTIC_)?TEST|TEST_INPUT|HOVER|COMPLETE|SIGNATURE]]:"}});
    return all;
  }();
  return formats;
}

std::optional<std::string> faultInHeaderLine(std::string_view text) {
  PatternPool pool;
  const Pattern &pattern = pool.pattern(text, headerMode);
  if (pattern.error)
    return pattern.error->message;
  if (pattern.mentions.empty() || !pattern.numbers.empty())
    return "it must capture text, as `[[PREFIX:[A-Z]+]]` does, and no number";
  for (const Mention &mention : pattern.mentions)
    if (mention.role == Mention::Role::Use ||
        !isOneOf(pattern.nameOf(mention),
                 {"PREFIX", "REVISIONS", "FOR", "FLAGS", "ARGS", "OTHER", "DIRECTIVE"}))
      return fmt::format("it may define PREFIX, REVISIONS, FOR, FLAGS, ARGS or OTHER, but has `{}`",
                         pattern.slice(pattern.pieces[mention.piece].span));
  return std::nullopt;
}

Header readHeader(const Text &text, const HeaderFormat &format, bool isTest) {
  // Patterns are few and are read on every keystroke, so they are compiled once.
  static PatternPool pool;
  std::vector<Fields> lines;
  bool namesPrefixes = false;
  for (const std::string &line : format.lines) {
    auto lock = pool.lock();
    const Pattern &pattern = pool.pattern(line, headerMode);
    lock.unlock();
    findFields(text, pattern, lines);
    namesPrefixes |= contains(line, "[[PREFIX:");
  }

  Header header;
  HeaderCall model{text.lineRange(0)};
  appendWords(Spelled(format.flags), model.flags);
  for (const Fields &fields : lines) {
    for (const Spelled &name : namesIn(fieldOf(fields, "OTHER")))
      header.otherPrefixes.push_back(name.text());
    for (const Spelled &revision : namesIn(fieldOf(fields, "REVISIONS"))) {
      if (header.calls.size() == maxHeaderCalls)
        break;
      HeaderCall &call = header.calls.emplace_back(model);
      call.range = revision.firstRange().value_or(call.range);
      call.revision = revision;
      enablePrefix(revision, call);
    }
    if (const Spelled &list = fieldOf(fields, "PREFIX");
        !list.empty() && header.calls.size() < maxHeaderCalls) {
      HeaderCall &call = header.calls.emplace_back(model);
      call.range = list.firstRange().value_or(call.range);
      for (const Spelled &prefix : namesIn(list))
        enablePrefix(prefix, call);
      applyFields(fields, call);
    }
  }
  if (!namesPrefixes && ((lines.empty() && !isTest) || !hasChecks(text, lines)))
    return {};
  if (!namesPrefixes && header.calls.empty())
    header.calls.push_back(model);
  for (const Fields &fields : lines)
    if (!fields.contains("PREFIX"))
      for (HeaderCall &call : header.calls)
        applyFields(fields, call);
  sortAndDeduplicate(header.otherPrefixes);
  return header;
}

} // namespace filecheck
