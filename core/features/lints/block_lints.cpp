#include "core/features/lints/codes.h"
#include "core/features/lints/passes.h"
#include "core/match/pattern_searcher.h"
#include "core/model/wording.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

/// Each costs a search of its block, and is only a hint.
constexpr size_t maxNotsSearched = 32;
constexpr uint32_t longestLine = 1024;

bool isSymbolCharacter(char c) { return isWordCharacter(c) || c == '.' || c == '$'; }

class BlockLinter {
public:
  BlockLinter(const Trace &trace, size_t call, const Outline &outline,
              std::span<const BlockSearch> earlier, Diagnostics &diagnostics)
      : trace_(trace), checks_(*trace.checks), output_(trace.text().bytes()), call_(call),
        outline_(outline), earlier_(earlier), diagnostics_(diagnostics) {}

  std::vector<BlockSearch> lint() {
    for (uint32_t label = 0; label < outline_.labels.size(); ++label)
      lintLabel(label);
    for (uint32_t index :
         std::span(outline_.outerNots).first(std::min(outline_.outerNots.size(), maxNotsSearched)))
      lintNot(index);
    std::ranges::sort(searches_, {}, &BlockSearch::range);
    return std::move(searches_);
  }

private:
  const Search *searchOf(uint32_t directive, Outcome outcome) const {
    uint32_t search = trace_.lastSearch[directive];
    return search != none && trace_.searches[search].outcome == outcome ? &trace_.searches[search]
                                                                        : nullptr;
  }

  template <typename Find> std::optional<Span> blockSearch(BlockSearch wanted, const Find &find) {
    auto known = std::ranges::equal_range(earlier_, wanted.range, {}, &BlockSearch::range);
    auto same = std::ranges::find_if(known, [&](const BlockSearch &other) {
      return other.pattern == wanted.pattern && other.forLabel == wanted.forLabel;
    });
    wanted.found = same == known.end() ? find() : same->found;
    return searches_.emplace_back(wanted).found;
  }

  bool splitsName(uint32_t at) const {
    return at > 0 && at < output_.size() && isSymbolCharacter(output_[at - 1]) &&
           isSymbolCharacter(output_[at]);
  }

  /// Whether the function with this very name starts here, in IR, MIR or assembly.
  bool definesFunction(Span name) const {
    if (splitsName(name.begin) || splitsName(name.end))
      return false;
    std::string_view before = output_.substr(0, name.begin);
    before.remove_prefix(name.begin - std::min(name.begin, longestLine));
    before = trim(before.substr(before.rfind('\n') + 1));
    if (before.ends_with('@'))
      return before.starts_with("define ") || leading(before, isSymbolCharacter).ends_with("func");
    return before == "name:" || (before.empty() && output_.substr(name.end).starts_with(':'));
  }

  std::optional<Span> findFunction(std::string_view name, Span range) const {
    std::string_view text = output_.substr(0, range.end);
    for (size_t at = text.find(name, range.begin); at != npos; at = text.find(name, at + 1)) {
      Span span{static_cast<uint32_t>(at), static_cast<uint32_t>(at + name.size())};
      if (definesFunction(span))
        return span;
    }
    return std::nullopt;
  }

  // Many labels name a part of a mangled name on purpose. It is a mistake only if the function
  // with just that name comes next.
  void lintLabel(uint32_t label) {
    const Search *search = searchOf(outline_.labels[label], Outcome::Matched);
    if (!search || (!splitsName(search->match.end) && !splitsName(search->match.begin)))
      return;
    const Directive &directive = *trace_.directiveOf(*search);
    std::string_view text = directive.pattern->text;
    bool atEnd = splitsName(search->match.end);
    std::string_view name =
        atEnd ? trailing(text, isSymbolCharacter) : leading(text, isSymbolCharacter);
    if (name.empty() || name.size() > search->match.size())
      return;
    Span block{search->match.end, static_cast<uint32_t>(output_.size())};
    if (label + 1 < outline_.labels.size()) {
      const Search *next = searchOf(outline_.labels[label + 1], Outcome::Matched);
      block.end = next ? next->match.begin : block.begin;
    }
    auto meant =
        blockSearch({block, directive.pattern, true}, [&] { return findFunction(name, block); });
    bool inPath =
        meant && std::ranges::any_of(diagnostics_, [&](const Diagnostic &other) {
          return other.range == directive.patternRange() && other.code == code::matchInPath;
        });
    if (meant && !inPath)
      reportLabel(directive, search->match, atEnd, *meant);
  }

  void reportLabel(const Directive &directive, Span match, bool atEnd, Span meant) {
    uint32_t split = atEnd ? match.end : match.begin;
    Span longer{split, split};
    longer.begin -= trailing(output_.substr(0, split), isSymbolCharacter).size();
    longer.end += leading(output_.substr(split), isSymbolCharacter).size();
    // A section or a basic block, such as `.text.sum` or `loop.preheader`, starts only a little
    // early.
    bool isFunction =
        !contains(trace_.slice(longer), ".") || output_.substr(0, longer.begin).ends_with('@');
    Diagnostic diagnostic{
        .range = directive.patternRange(),
        .severity = isFunction ? Severity::Warning : Severity::Hint,
        .code = code::partialLabel,
        .message = fmt::format("this label matches inside {}, before {} itself",
                               quote(trace_.slice(longer)), quote(trace_.slice(meant))),
        .outputNotes = {{{call_, trace_.originalRange(longer)}, "it matches here"},
                        {{call_, trace_.originalRange(meant)}, "the function of that name"}}};

    std::string_view edge = output_.substr(atEnd ? meant.end : meant.begin - 1, 1);
    bool isMark = isOneOf(edge, {"(", ":", "@"});
    if (isMark || !directive.pattern->mode.literal) {
      Position place = atEnd ? diagnostic.range.end : diagnostic.range.start;
      std::string added(isMark ? edge : atEnd ? "{{[[:>:]]}}" : "{{[[:<:]]}}");
      diagnostic.fixes.push_back(
          {fmt::format("Match the whole name, with {}", quote(added)), {{{place, place}, added}}});
    }
    diagnostics_.push_back(std::move(diagnostic));
  }

  void lintNot(uint32_t index) {
    const Search *search = searchOf(index, Outcome::Absent);
    const Pattern &pattern = checks_.pattern(index);
    if (!search || !pattern.mentions.empty() || !pattern.numbers.empty())
      return;
    uint32_t block = outline_.blockOf(index);
    Span missed{0, search->range.begin};
    if (block > 0) {
      const Search *label = searchOf(outline_.labels[block - 1], Outcome::Matched);
      missed.begin = label ? label->match.end : missed.end;
    } else if (outline_.labels.empty() && missed.empty()) {
      missed = {search->range.end, static_cast<uint32_t>(output_.size())};
    }
    if (missed.begin >= missed.end)
      return;
    std::optional<Span> found = blockSearch({missed, &pattern}, [&]() -> std::optional<Span> {
      PatternSearcher::Result result = PatternSearcher(checks_, output_).search(index, missed, {});
      return result.outcome == Outcome::Matched ? std::optional(result.match) : std::nullopt;
    });
    if (!found || isExpected(*found, block))
      return;
    diagnostics_.push_back(
        {.range = checks_.directives[index].patternRange(),
         .severity = Severity::Hint,
         .code = code::narrowNot,
         .message = fmt::format("this text is on output line {}, but a NOT searches only {}",
                                trace_.lineOf(found->begin) + 1,
                                missed.end == search->range.begin ? "after the match before it"
                                                                  : "up to the match after it"),
         .outputNotes = {{{call_, trace_.originalRange(*found)}, "not searched"},
                         {{call_, trace_.originalRange(search->range)}, "searched"}}});
  }

  /// Whether a directive of the block matches on the same line, so that its author knows of it.
  bool isExpected(Span found, uint32_t block) const {
    uint32_t number = trace_.lineOf(found.begin);
    Span line{trace_.text().lineStart(number), trace_.text().lineStart(number + 1)};
    uint32_t end =
        block < outline_.labels.size() ? outline_.labels[block] : checks_.firstImplicitNot();
    for (uint32_t index = block > 0 ? outline_.labels[block - 1] : 0; index < end; ++index) {
      for (uint32_t at = trace_.lastSearch[index]; at != none; at = trace_.searches[at].earlier) {
        const Search &search = trace_.searches[at];
        if (search.outcome != Outcome::Matched && search.outcome != Outcome::Assumed)
          continue;
        if (search.match.begin < line.end && search.match.end > line.begin)
          return true;
        if (search.match.begin >= line.end && checks_.directives[index].isOrdered() &&
            search.earlier == none)
          return false;
      }
    }
    return false;
  }

  const Trace &trace_;
  const CheckFile &checks_;
  std::string_view output_;
  size_t call_;
  const Outline &outline_;
  std::span<const BlockSearch> earlier_;
  Diagnostics &diagnostics_;
  std::vector<BlockSearch> searches_;
};

} // namespace

std::vector<BlockSearch> lintBlocks(const Trace &trace, size_t call, const Outline &outline,
                                    std::span<const BlockSearch> earlier,
                                    Diagnostics &diagnostics) {
  return BlockLinter(trace, call, outline, earlier, diagnostics).lint();
}

} // namespace filecheck::lints
