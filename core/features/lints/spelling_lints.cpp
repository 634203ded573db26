#include "core/features/lints/codes.h"
#include "core/features/lints/portability.h"
#include "core/model/wording.h"
#include "core/script/paths.h"
#include "core/script/test_setup.h"
#include "core/syntax/check_file.h"

#include <fmt/format.h>
#include <map>

namespace filecheck::lints {
namespace {

/// Calls `visit(checks, directive, piece)` for the plain text of each directive that has to match.
void forEachTextPiece(const Document &document, auto visit) {
  for (size_t call = 0; call < document.calls().size(); ++call) {
    if (document.firstCallLike(call) != call || document.calls()[call].negated)
      continue;
    const CheckFile &checks = document.checks(call);
    for (const Directive &directive : checks.directives)
      for (const Piece &piece : directive.pattern->pieces)
        if (piece.kind == Piece::Kind::Text && !directive.pattern->error)
          visit(checks, directive, piece);
  }
}

/// The slashes with which `text` ends in the last parts of `path`, from the right.
std::vector<uint32_t> slashesOfPath(std::string_view text, std::string_view path) {
  std::vector<uint32_t> slashes;
  for (size_t back = 1; back <= std::min(text.size(), path.size()); ++back) {
    if (text[text.size() - back] != path[path.size() - back])
      break;
    if (text[text.size() - back] == '/')
      slashes.push_back(text.size() - back);
  }
  return slashes;
}

/// Whether the test's name has a slash before it anywhere but in a check: the output may quote
/// that.
bool spellsOwnPath(const Document &document, std::string_view tail) {
  std::string_view bytes = document.text().bytes();
  for (size_t at = 0; (at = bytes.find(tail, at)) != npos; ++at) {
    bool inCheck = false;
    for (size_t call = 0; call < document.calls().size(); ++call)
      inCheck |= document.checks(call).directiveAt(document.text().positionOf(at)) != none;
    if (!inCheck)
      return true;
  }
  return false;
}

void lintSeparators(const Document &document, const TestSetup &setup,
                    std::vector<Diagnostic> &diagnostics) {
  std::string tail = fmt::format("/{}", baseName(setup.path));
  if (setup.path.empty() || !contains(document.text().bytes(), tail) ||
      setup.conditionsMention({"system-", "shell", "windows", "linux", "native", "target"}) ||
      setup.suite.folderMayRuleOut("x86_64-pc-windows-msvc") || spellsOwnPath(document, tail))
    return;
  for (std::string_view rewrite : {"%/", "%{/", "prefix-map", "compilation-dir", "%t/", "sed "})
    if (setup.script->mentions(rewrite))
      return;
  forEachTextPiece(
      document, [&](const CheckFile &, const Directive &directive, const Piece &piece) {
        std::string_view text = directive.pattern->slice(piece.span);
        size_t at = text.find(tail);
        if (at == npos || !leading(text.substr(at + tail.size()), isWordCharacter).empty())
          return;
        text = text.substr(0, at + tail.size());
        std::vector<uint32_t> slashes = slashesOfPath(text, setup.path);
        // A path that starts otherwise, such as `/tmp/t.c`, is not the one that lit gave the tool.
        std::string_view folder = trailing(text.substr(0, slashes.back()), isPrefixCharacter);
        if (!setup.path.ends_with(text.substr(slashes.back() - folder.size())) ||
            text.substr(0, slashes.back()).ends_with('.'))
          return;
        uint32_t base = piece.span.begin;
        // In a string literal, a backslash is printed twice.
        bool quoted = std::ranges::count(directive.pattern->slice({0, base + slashes[0]}), '"') % 2;
        std::string separator = quoted ? R"({{[/\\]+}})" : R"({{[/\\]}})";
        Fix fix{fmt::format("Match either separator with {}", quote(separator)), {}, true};
        for (uint32_t slash : slashes)
          fix.edits.insert(fix.edits.begin(),
                           {directive.rangeOf({base + slash, base + slash + 1}), separator});
        Diagnostic diagnostic{
            directive.rangeOf({base + slashes.back(), base + static_cast<uint32_t>(text.size())}),
            setup.suite.mayRunOnWindows() ? Severity::Warning : Severity::Hint,
            code::fragilePathSeparator, "on Windows, the test's own path has `\\` in place of `/`"};
        if (!directive.pattern->mode.literal)
          diagnostic.fixes.push_back(std::move(fix));
        diagnostics.push_back(std::move(diagnostic));
      });
}

/// One place where a check spells `!7` or `#2`.
struct SpelledNumber {
  std::string_view prefix;
  bool attached = false; ///< As in `!tbaa !7` or `@f() #2`.
  bool canCapture = false;
};

/// By the number with its sign, and then by the range of the digits.
using SpelledNumbers = std::map<std::string_view, std::map<Range, SpelledNumber>>;

SpelledNumbers findSpelledNumbers(const Document &document) {
  SpelledNumbers numbers;
  forEachTextPiece(document, [&](const CheckFile &checks, const Directive &directive,
                                 const Piece &piece) {
    std::string_view text = directive.pattern->slice(piece.span);
    for (size_t at = 0; (at = text.find_first_of("!#", at)) != npos; ++at) {
      std::string_view digits = leading(text.substr(at + 1), isDigit);
      if (digits.empty() || directive.kind == Directive::Kind::Not)
        continue;
      std::string_view before = text.substr(0, at - trailing(text.substr(0, at), isBlank).size());
      std::string_view kind =
          trailing(before, [](char c) { return isWordCharacter(c) || c == '.'; });
      bool attached =
          text[at] == '#'
              ? before.ends_with(')') && digits != "0"
              : !kind.empty() && before.substr(0, before.size() - kind.size()).ends_with('!');
      auto begin = static_cast<uint32_t>(piece.span.begin + at + 1);
      numbers[text.substr(at, digits.size() + 1)]
             [directive.rangeOf({begin, begin + static_cast<uint32_t>(digits.size())})] = {
                 checks.prefixOf(directive), attached,
                 directive.kind != Directive::Kind::Label && !directive.pattern->mode.literal};
    }
  });
  return numbers;
}

/// A front end numbers metadata and attribute groups through the whole module, so any that it adds
/// for another reason moves the rest. In a test of a pass, the input fixes the numbers.
void lintNumbers(const Document &document, const TestSetup &setup,
                 std::vector<Diagnostic> &diagnostics) {
  std::string_view bytes = document.text().bytes();
  if (!setup.script->mentions("-emit-llvm") || endsWithAny(setup.path, {".ll", ".test"}) ||
      contains(bytes, "autogenerated by"))
    return;
  for (const auto &[number, places] : findSpelledNumbers(document)) {
    auto first = std::ranges::find_if(places, [](auto &place) { return place.second.attached; });
    if (first == places.end())
      continue;
    bool isMetadata = number[0] == '!';
    Range range = first->first;
    --range.start.column;
    Diagnostic diagnostic{
        range, Severity::Warning, code::fragileNumber,
        fmt::format("{} gets another number as soon as {} comes first", quote(number),
                    isMetadata ? "unrelated metadata" : "another attribute group")};
    std::string name = fmt::format("{}{}", isMetadata ? "MD" : "ATTR", number.substr(1));
    Fix fix{fmt::format("Capture it as {}", quote(name))};
    bool canCapture = !contains(bytes, "[[" + name) && !setup.script->mentions("-var-scope");
    for (const auto &[digits, place] : places) {
      canCapture &= place.canCapture && place.prefix == first->second.prefix;
      fix.edits.push_back(
          {digits, fmt::format("[[{}{}]]", name, fix.edits.empty() ? ":[0-9]+" : "")});
    }
    if (canCapture)
      diagnostic.fixes.push_back(std::move(fix));
    diagnostics.push_back(std::move(diagnostic));
  }
}

} // namespace

void lintIncidentalSpelling(const Document &document, const TestSetup &setup,
                            std::vector<Diagnostic> &diagnostics) {
  lintSeparators(document, setup, diagnostics);
  lintNumbers(document, setup, diagnostics);
}

} // namespace filecheck::lints
