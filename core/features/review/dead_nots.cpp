// NOTs that cannot fire: they forbid a spelling that is gone, or search the wrong range.
#include "core/features/review/passes.h"
#include "core/model/wording.h"
#include "core/text/blanks.h"
#include "core/text/substrings.h"

#include <array>
#include <fmt/format.h>
#include <map>

namespace filecheck::reviewing {
namespace {

using Kind = Directive::Kind;

/// A word that LLVM has stopped printing. An output with `sign` comes from such a version.
struct RetiredWord {
  std::string_view old, now, sign;
};

constexpr std::array retiredWords{
    RetiredWord{"nocapture", "captures(none)", " captures("},
    RetiredWord{"argmemonly", "memory(argmem:", " memory("},
    RetiredWord{"inaccessiblememonly", "memory(inaccessiblemem:", " memory("},
    RetiredWord{"call void @llvm.dbg.", "#dbg_", " #dbg_"},
    RetiredWord{"@llvm.dbg.", "#dbg_", " #dbg_"},
};

/// A part of a pattern that the output's language does not have, and what it has instead.
struct Respelling {
  Span span;
  std::string_view now;
};

/// The first typed pointer, such as `i32*`, `%struct.S**` or `[2 x i8]*`, in a pattern's own text.
std::optional<Span> typedPointerIn(const Pattern &pattern) {
  for (const Piece &piece : pattern.pieces) {
    std::string_view text = piece.kind == Piece::Kind::Text ? pattern.slice(piece.span) : "";
    size_t star = text.find('*');
    if (star == npos)
      continue;
    std::string_view before = text.substr(0, star);
    std::string_view type = before.substr(before.find_last_of(" \t(,") + 1);
    if (size_t open = before.find_last_of("[<");
        endsWithAny(type, {"]", ">"}) && open != npos && contains(before.substr(open), " x "))
      type = before.substr(open);
    else if ((!type.starts_with('%') || contains(type, "{")) &&
             !isOneOf(type, {"half", "float", "double"}) &&
             !(type.starts_with('i') && ir::isNumber(type.substr(1))))
      continue;
    auto end = static_cast<uint32_t>(std::min(text.find_first_not_of('*', star), text.size()));
    return Span{piece.span.begin + static_cast<uint32_t>(star - type.size()),
                piece.span.begin + end};
  }
  return std::nullopt;
}

class DeadNotFinder {
public:
  DeadNotFinder(const ReviewedCall &call, Suspicions &suspicions)
      : call_(call), suspicions_(suspicions) {}

  void examine(uint32_t index) {
    const Search &search = call_.trace.searches[call_.trace.lastSearch[index]];
    if (std::optional<Respelling> respelling = findRespelling(*call_.directives[index].pattern))
      reportSpelling(call_.directives[index], search, *respelling);
    else if (!reportMissedText(index, search))
      reportEarlyBrace(index + 1);
  }

private:
  bool outputHas(std::string_view text) {
    auto [entry, isNew] = has_.try_emplace(text);
    if (isNew)
      entry->second = contains(call_.output.bytes(), text);
    return entry->second;
  }

  std::optional<Respelling> findRespelling(const Pattern &pattern) {
    if (call_.functions.all().empty() || call_.functions.all().front().language != Language::Llvm)
      return std::nullopt;
    if (std::optional<Span> type = typedPointerIn(pattern);
        type && (outputHas(" ptr ") || outputHas("(ptr")) && !outputHas("* %") && !outputHas("* @"))
      return Respelling{*type, "ptr"};
    for (const auto &[old, now, sign] : retiredWords)
      if (size_t at = pattern.text.find(old); at != npos && outputHas(sign) && !outputHas(old))
        return Respelling{{static_cast<uint32_t>(at), static_cast<uint32_t>(at + old.size())}, now};
    return std::nullopt;
  }

  void reportSpelling(const Directive &directive, const Search &search, const Respelling &change) {
    std::string_view old = directive.pattern->slice(change.span);
    Diagnostic &diagnostic =
        suspect(suspicions_, code::deadNot, directive.rangeOf(change.span),
                fmt::format("this NOT cannot fire: the output's LLVM writes {}, never {}",
                            quote(change.now), quote(old)))
            .diagnostic;
    std::string respelled = directive.pattern->text;
    respelled = collapseBlanks(respelled.replace(change.span.begin, old.size(), change.now));
    if (size_t at = call_.trace.slice(search.range).find(respelled); at != npos) {
      auto begin = static_cast<uint32_t>(search.range.begin + at);
      diagnostic.message +=
          fmt::format("; what it forbids is on output line {}", call_.trace.lineOf(begin) + 1);
      diagnostic.outputNotes = {
          call_.note({begin, begin + static_cast<uint32_t>(respelled.size())}, "here")};
      return;
    }
    suspicions_.back().remedy = old;
    // One more typed pointer, or the old operands of an intrinsic, would leave it as dead.
    if (!contains(respelled, "*") && !contains(respelled, "metadata"))
      diagnostic.fixes.push_back({fmt::format("Write {}", quote(change.now)),
                                  {{diagnostic.range, std::string(change.now)}}});
  }

  /// A NOT between two checks may well be about just that gap. It is not, if it comes after its
  /// function's return, or if it was to run to the function's end and stops at an earlier `ret`.
  bool reportMissedText(uint32_t index, const Search &search) {
    const FunctionChecks *group = call_.groupOf(index);
    if (std::ranges::none_of(call_.directives[index].pattern->text, isLetter) ||
        (!group && !call_.functions.all().empty()))
      return false;
    Span whole{0, call_.output.size()};
    DirectiveSpan checks{0, static_cast<uint32_t>(call_.directives.size())};
    if (group) {
      whole = {call_.output.lineStart(group->function->body),
               call_.output.lineStart(group->function->end)};
      checks = group->directives;
    }
    uint32_t first = index, next = index;
    while (first > checks.begin && call_.directives[first - 1].kind == Kind::Not)
      --first;
    while (next < checks.end && call_.directives[next].kind == Kind::Not)
      ++next;
    bool followsOne = first == checks.begin + 1 + (group != nullptr);
    bool coversAll = group && first == checks.begin + 1 && next + 1 == checks.end &&
                     isOneOf(call_.directives[next].pattern->text, {"ret", "}"});
    // An author who closes the range with a check of its own has chosen it.
    const FunctionChecks *after = call_.groupOf(next);
    bool isOpenEnded = next == checks.end && (next == call_.directives.size() || after);
    // After a call that never returns, code is just what a bug would add.
    auto isEnd = [](std::string_view text) {
      return isBareReturn(text) || startsWithAny(text, {"ret ", "return ", "}"});
    };
    // The rest of a return is nothing to search, but that of a command line is.
    uint32_t rest = group ? call_.output.lineStart(call_.trace.lineOf(search.range.begin) + 1)
                          : search.range.begin;
    if (isOpenEnded && followsOne && !hasCode({rest, whole.end}) &&
        (!group || isEnd(call_.directives[first - 1].pattern->text)))
      return reportRange(index, search, {whole.begin, search.range.begin},
                         "after the match before it");
    return coversAll &&
           reportRange(index, search, {search.range.end, whole.end}, "up to the match after it");
  }

  /// A `}` after a NOT stands for the end of its function, but types and attributes have braces
  /// too.
  void reportEarlyBrace(uint32_t index) {
    const FunctionChecks *group = call_.groupOf(index - 1);
    if (!group || group->function->language != Language::Llvm || index + 1 != group->directives.end)
      return;
    const Directive &brace = call_.directives[index];
    if (brace.kind != Kind::Plain || brace.pattern->text != "}" || brace.pattern->mode.literal)
      return;
    // Later ones are mostly in cleanups, after all that the NOT is about.
    uint32_t line = call_.lineOf(index);
    if (call_.output.line(line).starts_with('}') ||
        2 * line >= group->function->line + group->function->end)
      return;
    Diagnostic &diagnostic =
        suspect(suspicions_, code::deadNot, brace.patternRange(),
                fmt::format("this matches a brace within output line {}, so the NOT above it stops "
                            "short of the end of {}",
                            line + 1, quote(ir::symbolOf(*group->function))))
            .diagnostic;
    diagnostic.outputNotes = {call_.note(call_.placeOf(index)->match, "here")};
    diagnostic.fixes.push_back({"Match it at the margin", {{brace.patternRange(), "{{^}}}"}}});
  }

  bool hasCode(Span range) const {
    return range.begin < range.end && std::ranges::any_of(call_.trace.slice(range), isAlphanumeric);
  }

  bool reportRange(uint32_t index, const Search &search, Span missed, std::string_view searched) {
    std::optional<Span> found = searchAgain(call_.trace, index, missed);
    uint32_t line = found ? call_.trace.lineOf(found->begin) : 0;
    if (!found || call_.checksAnyOf({line, line + 1}))
      return false;
    suspect(suspicions_, code::deadNot, call_.directives[index].patternRange(),
            fmt::format("what this NOT forbids is on output line {}, but it searches only {}",
                        line + 1, searched))
        .diagnostic.outputNotes = {call_.note(*found, "not searched"),
                                   call_.note(search.range, "searched")};
    return true;
  }

  const ReviewedCall &call_;
  Suspicions &suspicions_;
  std::map<std::string_view, bool> has_;
};

} // namespace

void findDeadNots(const Subject &, const ReviewedCall &call, Suspicions &suspicions) {
  DeadNotFinder finder(call, suspicions);
  for (uint32_t index = 0; index < call.directives.size(); ++index)
    if (call.directives[index].kind == Kind::Not)
      finder.examine(index);
}

} // namespace filecheck::reviewing
