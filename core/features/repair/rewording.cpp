#include "core/features/repair/rewording.h"

#include "core/edit/wildcard_faults.h"
#include "core/features/repair/operands.h"
#include "core/features/repair/similarity.h"
#include "core/match/near_misses.h"
#include "core/match/tokens.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

constexpr double leastSimilarity = 0.3;
constexpr size_t maxCells = 4'000'000;

class Reworder {
public:
  /// `directive` stands in the place of the one at `index`.
  Reworder(RepairContext &context, uint32_t index, const Directive &directive, Span line,
           bool wholeLine)
      : context_(context), searcher_(context.searcher), index_(index), line_(line),
        wholeLine_(wholeLine), directive_(directive), pattern_(*directive_.pattern),
        values_(context.environment.read(pattern_)) {}

  RewordResult run() {
    if (directive_.malformed || !alignWithLine())
      return {};
    replacements_ = findReplacements(context_, directive_, alignment_, line_);
    if (!context_.generated && takesWhatStandsNear())
      return {};

    size_t mark = context_.environment.mark();
    std::optional<std::string> text = write();
    context_.environment.undo(mark);
    Rewording rewording{searcher_.withPattern(directive_, text.value_or(""))};
    std::optional<Hit> hit = context_.search(rewording.directive, line_);
    if (!hit)
      return {.wantedLine = wantedLine_};
    rewording.hit = std::move(*hit);
    for (const Replacement &replacement : replacements_)
      rewording.changed.push_back(replacement.output);
    while (tighten(rewording)) {
    }
    if (!keepPins(rewording))
      return {.wantedLine = wantedLine_};
    return {std::move(rewording), wantedLine_};
  }

  /// Whether the differences that `run` found are in more than plain words.
  bool touchedValues() const {
    return std::ranges::any_of(alignment_.differences, [&](const Difference &difference) {
      return pattern_.slice(difference.pattern).find_first_of("[{%") != npos ||
             searcher_.slice(difference.output).find(',') != npos;
    });
  }

private:
  /// A check that may match on any line is about its symbol, and not about some other.
  bool takesWhatStandsNear() const {
    auto isOtherSymbol = [&](const Replacement &replacement) {
      std::string_view before = pattern_.slice({0, replacement.pattern.begin});
      std::string_view old = pattern_.slice(replacement.pattern);
      std::string_view found = searcher_.slice(replacement.output);
      return old.starts_with('@') && found.starts_with('@') && !before.ends_with('[') &&
             old.find_first_of("[{") == npos && !isDigit(old.back()) && !areAlike(old, found);
    };
    return findGoneText(pattern_, alignment_, searcher_.output().bytes()) ||
           (!directive_.isTiedToLine() && std::ranges::any_of(replacements_, isOtherSymbol));
  }

  /// A value that has moved past the pattern's end makes the pattern longer.
  bool keepPins(Rewording &rewording) {
    while (auto lost = findUnpinned(context_, pattern_, *rewording.directive.pattern, line_)) {
      if (lost->begin < rewording.hit.match.end || pattern_.mode.literal)
        return false;
      Span more{rewording.hit.match.end, lost->end};
      rewording.directive = searcher_.withPattern(
          directive_, rewording.directive.pattern->text + context_.writer.write(more, false));
      std::optional<Hit> hit = context_.search(rewording.directive, line_);
      if (!hit || hit->match.end < lost->end)
        return false;
      rewording.hit = std::move(*hit);
      rewording.changed.push_back(more);
    }
    return true;
  }

  bool alignWithLine() {
    for (size_t at = 0; at < values_.size(); ++at)
      if (const Mention &mention = pattern_.mentions[at];
          mention.role == Mention::Role::Use && !values_[at].data() && !context_.isOrphan(mention))
        return false; // Nothing says what it should be.
    std::vector<std::optional<std::string>> numbers(pattern_.numbers.size());
    if (std::ranges::none_of(pattern_.mentions, [&](auto &m) { return context_.isOrphan(m); }))
      numbers = searcher_.numbers(directive_, values_);
    std::vector<std::string_view> expected = expectedTexts(pattern_, values_, numbers);
    std::string_view output = searcher_.output().bytes();
    AlignOptions options{maxCells, true, wholeLine_, context_.generated};
    std::optional<Alignment> alignment = alignInFull(pattern_, expected, output, line_, options);
    if (alignment && !options.narrowNames &&
        findGreedyCapture(context_, index_, pattern_, valuesFrom(pattern_, *alignment, output)) !=
            none) {
      options.narrowNames = true;
      alignment = alignInFull(pattern_, expected, output, line_, options);
    }
    alignment_ = std::move(alignment).value_or(Alignment());
    return !alignment_.pieces.empty() &&
           (context_.generated || alignment_.similarity >= leastSimilarity);
  }

  std::optional<std::string> write() {
    std::string text;
    uint32_t done = 0;
    for (Replacement &replacement : replacements_) {
      text += pattern_.slice({done, replacement.pattern.begin});
      done = replacement.pattern.end;
      if (!context_.generated && loosens(replacement))
        return std::nullopt;
      if (!replacement.text && !replacement.output.empty()) {
        bindDefinitionsIn(text, replacement.output.begin);
        if (!context_.generated && (givesUpClaim(replacement) || turnsFeature(replacement)))
          return std::nullopt;
        replacement.text = pattern_.mode.literal
                               ? std::string(searcher_.slice(replacement.output))
                               : context_.writer.write(replacement.output, mayCapture(replacement));
      }
      text += replacement.text.value_or("");
    }
    text += std::string_view(pattern_.text).substr(done);
    bool blanksCount = pattern_.mode.fullLines && pattern_.mode.strictWhitespace;
    return blanksCount ? text : std::string(trim(text));
  }

  /// What the new pattern captures before a replacement can be used in it.
  void bindDefinitionsIn(std::string_view text, uint32_t end) {
    if (text.find("[[") == std::string_view::npos || pattern_.mode.fullLines)
      return;
    Directive start = searcher_.withPattern(directive_, fmt::format("{}{{{{$}}}}", text));
    if (std::optional<Hit> hit = context_.search(start, {line_.begin, end}))
      context_.environment.bind(*start.pattern, hit->values);
  }

  /// A new capture matches any name, so it may not take the place of something more exact.
  bool mayCapture(const Replacement &replacement) const {
    if (directive_.kind == Directive::Kind::Label)
      return false;
    std::string_view old = pattern_.slice(replacement.pattern);
    std::string_view found = searcher_.slice(replacement.output);
    bool isRenumbered = !old.empty() && isDigit(old.back()) && found.find('%') == npos;
    bool wasSpelled = found.starts_with('%') && pattern_.text.find(found) != npos;
    return (context_.generated && !isRenumbered && !wasSpelled) || old.empty() ||
           std::ranges::any_of(pattern_.pieces, [&](const Piece &piece) {
             return piece.wildcard && replacement.pattern.begin <= piece.span.begin &&
                    piece.span.end <= replacement.pattern.end;
           });
  }

  /// Whether a variable's use would become another value of its kind, which no variable holds.
  bool givesUpClaim(const Replacement &replacement) {
    std::string_view old = pattern_.slice(replacement.pattern);
    bool givesUp = false;
    for (Span word : wordsIn(searcher_.trace(), replacement.output)) {
      if (old.empty() || context_.writer.useFor(word))
        continue;
      uint32_t definition = context_.writer.definitionOf(word);
      if (definition < searcher_.trace().lineOf(line_.begin) &&
          (old.find('%') == old.npos || old.find("[[") != old.npos))
        wantedLine_ = std::min(wantedLine_, definition);
      for (size_t at = 0; at < values_.size(); ++at) {
        const Mention &mention = pattern_.mentions[at];
        std::optional<Span> opposite = alignment_.pieces[mention.piece];
        if (mention.defines() || !replacement.pattern.touches(mention.name.begin))
          continue;
        givesUp |=
            definition != none ||
            (opposite && word.touches(opposite->begin) &&
             (context_.isOrphan(mention) ? !ir::isNumber(searcher_.slice(word))
                                         : isSameKind(values_[at], searcher_.slice(*opposite))));
      }
    }
    return givesUp;
  }

  /// Whether it frees a wildcard from its `%`.
  bool loosens(const Replacement &replacement) const {
    std::string_view rest = std::string_view(pattern_.text).substr(replacement.pattern.end);
    return pattern_.slice(replacement.pattern).ends_with('%') &&
           !searcher_.slice(replacement.output).ends_with('%') &&
           (rest.starts_with("[[") || rest.starts_with("{{"));
  }

  /// `+neon` and `-neon` are opposites.
  bool turnsFeature(const Replacement &replacement) const {
    std::string_view old = std::string_view(pattern_.text).substr(replacement.pattern.begin);
    std::string_view found = searcher_.slice(replacement.output);
    return old.size() > 1 && isLetter(old[1]) &&
           ((old[0] == '+' && found == "-") || (old[0] == '-' && found == "+"));
  }

  bool tighten(Rewording &rewording) {
    const Pattern &pattern = *rewording.directive.pattern;
    uint32_t greedy = findGreedyCapture(context_, index_, pattern, rewording.hit.values);
    if (greedy == none)
      return false;
    Span body = pattern.pieces[pattern.mentions[greedy].piece].body;
    std::string_view value = rewording.hit.values[greedy];
    std::string_view wanted = value.substr(0, nameEnd(value, 0));
    for (const std::string &regex : tighterRegexes(pattern.slice(body), wanted)) {
      Directive tighter = searcher_.withPattern(
          directive_, std::string(pattern.text).replace(body.begin, body.size(), regex));
      if (std::optional<Hit> hit = context_.search(tighter, line_);
          hit && hit->values[greedy] == wanted) {
        rewording.directive = tighter;
        rewording.hit = std::move(*hit);
        return true;
      }
    }
    return false;
  }

  RepairContext &context_;
  OutputSearcher &searcher_;
  uint32_t index_;
  Span line_;
  bool wholeLine_;
  const Directive &directive_;
  const Pattern &pattern_;
  std::vector<std::string_view> values_;
  Alignment alignment_;
  std::vector<Replacement> replacements_;
  uint32_t wantedLine_ = none;
};

} // namespace

RewordResult reword(RepairContext &context, uint32_t index, Span line, bool wholeLine) {
  const Directive &directive = context.searcher.checks().directives[index];
  if (auto label = labelToCompare(*directive.pattern, context.searcher.slice(line))) {
    if (label->empty())
      return {};
    line = *context.searcher.trace().spanOf(*label);
  }
  Reworder reworder(context, index, directive, line, wholeLine);
  RewordResult result = reworder.run();
  if (!reworder.touchedValues())
    return result;

  // Operands that have changed places keep their blocks, if that is all, or if nothing else works.
  std::vector<Directive> swaps = swapsOf(context.searcher, directive);
  auto inexact = std::ranges::stable_partition(
      swaps, [&](const Directive &swap) { return context.search(swap, line).has_value(); });
  if (result.rewording)
    swaps.erase(inexact.begin(), inexact.end());
  for (const Directive &swap : swaps) {
    if (auto swapped = Reworder(context, index, swap, line, wholeLine).run().rewording) {
      swapped->changed = {swapped->hit.match};
      return {std::move(swapped)};
    }
  }
  return result;
}

uint32_t findGreedyCapture(const RepairContext &context, uint32_t index, const Pattern &pattern,
                           std::span<const std::string_view> values) {
  constexpr size_t bytesAhead = 1 << 16;
  const OutputSearcher &searcher = context.searcher;
  for (uint32_t at = 0; at < values.size(); ++at) {
    const Mention &mention = pattern.mentions[at];
    std::string_view value = values[at];
    if (!mention.defines() || nameEnd(value, 0) == value.size() ||
        !capturesName(pattern, pattern.pieces[mention.piece]))
      continue;
    std::optional<Span> span = searcher.trace().spanOf(value);
    if (!span || context.firstReaderOf(index, mention.variable) == none)
      continue;
    std::string_view rest = searcher.output().bytes().substr(span->end, bytesAhead);
    if (rest.find(value) >= std::min(rest.find("\ndefine "), rest.find(".func ")))
      return at;
  }
  return none;
}

} // namespace filecheck::repairing
