#include "core/edit/capture_names.h"

#include "core/host/comments.h"
#include "core/syntax/check_file.h"
#include "core/text/characters.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

using Names = std::set<std::string, std::less<>>;
constexpr size_t maxStemSize = 40;

/// Those that a line from `first` on reads from before it, and those of numbers and of flags.
void addNamesInUse(const CheckFile &checks, uint32_t first, Names &names) {
  std::vector<bool> settled(checks.variableLimit);
  uint32_t end = checks.firstPredefinition() + checks.predefinitions.size();
  for (uint32_t index = 0; index < end; ++index) {
    const Pattern &pattern = checks.pattern(index);
    for (const Mention &mention : pattern.mentions) {
      bool always = isNumeric(mention.variable) || index >= checks.firstImplicitNot();
      if (always || (index >= first && !settled[mention.variable] && !mention.defines()))
        names.emplace(pattern.nameOf(mention));
      // A NOT binds nothing, so it does not hide an earlier definition from the lines after it.
      if (!always && index >= first && checks.directives[index].kind != Directive::Kind::Not)
        settled[mention.variable] = true;
    }
  }
}

void addNamesOfBlock(const CheckFile &checks, uint32_t index, Names &names) {
  auto isInBlock = [&](uint32_t at) {
    return at < checks.directives.size() && checks.directives[at].kind != Directive::Kind::Label;
  };
  while (isInBlock(index - 1))
    --index;
  for (; isInBlock(index); ++index)
    for (const Mention &mention : checks.pattern(index).mentions)
      names.emplace(checks.pattern(index).nameOf(mention));
}

std::string nameFrom(std::string_view stem) {
  std::string name;
  for (char c : stem.substr(0, maxStemSize))
    if (isAlphanumeric(c))
      name += toUpper(c);
    else if (!name.empty() && name.back() != '_')
      name += '_';
  if (name.ends_with('_'))
    name.pop_back();
  return name.empty() || isDigit(name.front()) ? fmt::format("V{}", name) : name;
}

} // namespace

CaptureNames CaptureNames::forNewBlock(const Document &document, uint32_t line) {
  CaptureNames names;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    if (document.firstCallLike(call) != call)
      continue;
    const CheckFile &checks = document.checks(call);
    addNamesInUse(checks, checks.firstFrom(line), names.taken_);
    // To a call that enables it, `[[ARM:` on another prefix's line would be a directive.
    for (const FlagValue &prefix : checks.flags.prefixes)
      names.taken_.insert(prefix.text);
  }
  return names;
}

CaptureNames::CaptureNames(const Document &document, uint32_t line)
    : CaptureNames(forNewBlock(document, line)) {
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (document.firstCallLike(call) == call)
      addNamesOfBlock(document.checks(call), document.checks(call).firstFrom(line), taken_);
}

std::string CaptureNames::fresh(std::string_view stem) {
  std::string base = nameFrom(stem);
  if (endsWithHostSyntax(base + ':'))
    base += "_VALUE";
  // Names are handed out in turn, so bisection finds a free one among thousands of `LOAD_n`.
  auto nth = [&](uint32_t count) { return count == 1 ? base : fmt::format("{}_{}", base, count); };
  uint32_t used = 0;
  uint32_t unused = 1;
  while (taken_.contains(nth(unused)))
    used = unused, unused *= 2;
  while (unused - used > 1) {
    uint32_t middle = used + (unused - used) / 2;
    (taken_.contains(nth(middle)) ? used : unused) = middle;
  }
  return *taken_.insert(nth(unused)).first;
}

} // namespace filecheck
