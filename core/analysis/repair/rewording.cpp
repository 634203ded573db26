#include "core/analysis/repair/rewording.h"

#include "core/analysis/repair/wildcards.h"
#include "core/match/near_misses.h"
#include "core/match/tokens.h"
#include "core/text/concat.h"

#include <algorithm>

namespace filecheck::mending {
namespace {

constexpr double leastSimilarity = 0.3;
constexpr size_t maxCells = 4'000'000;

/// A part of the pattern that has to become a part of the output.
struct Replacement {
  Span pattern;
  Span output;
  std::optional<std::string> text; ///< Absent until it is spelled.
};

bool isRead(const CheckFile &checks, uint32_t after, VariableId variable) {
  for (uint32_t index = after + 1; index < checks.directives.size(); ++index)
    for (const Mention &mention : checks.directives[index].pattern->mentions)
      if (mention.variable == variable)
        return !mention.defines();
  return false;
}

class Reworder {
public:
  Reworder(Workbench &bench, uint32_t index, Span line, RewordOptions options)
      : bench_(bench), probe_(bench.probe), index_(index), line_(line), options_(options),
        directive_(probe_.checks().directives[index]), pattern_(*directive_.pattern),
        values_(bench.environment.read(pattern_)) {}

  RewordResult run() {
    if (directive_.malformed || !alignWithLine())
      return {};
    for (const Difference &difference : alignment_.differences)
      addDifference(difference);
    addOrphans();
    widenToWords();

    size_t mark = bench_.environment.mark();
    std::optional<std::string> text = spell();
    bench_.environment.undo(mark);
    Rewording rewording{probe_.withPattern(directive_, text.value_or(""))};
    std::optional<Hit> hit = bench_.search(rewording.directive, line_);
    if (!hit)
      return {.wantedLine = wantedLine_};
    rewording.hit = std::move(*hit);
    for (const Replacement &replacement : replacements_)
      rewording.changed.push_back(replacement.output);
    while (tighten(rewording)) {
    }
    return {std::move(rewording), wantedLine_};
  }

private:
  bool isOrphan(const Mention &mention) const {
    return mention.role == Mention::Role::Use && bench_.environment[mention.variable].orphaned;
  }

  bool alignWithLine() {
    for (size_t at = 0; at < values_.size(); ++at)
      if (const Mention &mention = pattern_.mentions[at];
          mention.role == Mention::Role::Use && !values_[at].data() && !isOrphan(mention))
        return false; // Nothing says what it should be.
    std::vector<std::optional<std::string>> numbers(pattern_.numbers.size());
    if (std::ranges::none_of(pattern_.mentions, [&](auto &m) { return isOrphan(m); }))
      numbers = probe_.numbers(directive_, values_);
    std::vector<std::string_view> expected = expectedTexts(pattern_, values_, numbers);
    std::string_view output = probe_.output().bytes();
    AlignOptions options{maxCells, true, options_.wholeLine, options_.transcript};
    std::optional<Alignment> alignment = alignInFull(pattern_, expected, output, line_, options);
    if (alignment && !options.narrowNames &&
        findGreedyCapture(probe_, index_, pattern_, valuesFrom(pattern_, *alignment, output)) !=
            none) {
      options.narrowNames = true;
      alignment = alignInFull(pattern_, expected, output, line_, options);
    }
    alignment_ = std::move(alignment).value_or(Alignment());
    return !alignment_.pieces.empty() &&
           (options_.transcript || alignment_.similarity >= leastSimilarity);
  }

  // A wildcard that stands opposite a value of another kind stays, with a regex for that kind.
  void addDifference(Difference rest) {
    for (uint32_t index = 0; index < pattern_.pieces.size(); ++index) {
      const Piece &piece = pattern_.pieces[index];
      std::optional<Span> rival = alignment_.pieces[index];
      if (!rival || piece.span.begin < rest.pattern.begin || piece.span.end > rest.pattern.end)
        continue;
      std::optional<std::string> text =
          refit(piece, *rival, rest.pattern.begin == piece.span.begin);
      if (!text)
        continue;
      replacements_.push_back(
          {{rest.pattern.begin, piece.span.begin}, {rest.output.begin, rival->begin}});
      replacements_.push_back({piece.span, *rival, std::move(text)});
      rest.pattern.begin = piece.span.end;
      rest.output.begin = rival->end;
    }
    replacements_.push_back({rest.pattern, rest.output});
  }

  std::optional<std::string> refit(const Piece &piece, Span rival, bool keepsLead) {
    std::string_view found = probe_.slice(rival);
    if (piece.kind == Piece::Kind::Number)
      return refitLineNumber(piece, found);
    if (!piece.wildcard)
      return std::nullopt;
    auto regex = regexForKind(found, keepsLead ? pattern_.slice({0, piece.span.begin}) : "");
    if (!regex || bench_.speller.useFor(rival))
      return std::nullopt;
    return concat(pattern_.slice({piece.span.begin, piece.body.begin}), *regex,
                  pattern_.slice({piece.body.end, piece.span.end}));
  }

  std::optional<std::string> refitLineNumber(const Piece &piece, std::string_view found) const {
    constexpr size_t maxDigits = 9;
    std::string_view block = pattern_.slice(piece.span);
    size_t at = block.find("@LINE");
    if (at == std::string_view::npos || !pattern_.mentions.empty() || !ir::isNumber(found) ||
        found.size() > maxDigits)
      return std::nullopt;
    int64_t offset = std::stol(std::string(found)) - probe_.checks().lineNumber(directive_);
    return concat(block.substr(0, at), "@LINE", offset > 0 ? "+" : "",
                  offset == 0 ? "" : concat(offset), "]]");
  }

  // The use of a variable whose definition is gone agreed with any value.
  void addOrphans() {
    for (const Mention &mention : pattern_.mentions) {
      const Piece &piece = pattern_.pieces[mention.piece];
      auto covers = [&](const Replacement &r) {
        return r.pattern.begin <= piece.span.begin && piece.span.end <= r.pattern.end;
      };
      if (std::optional<Span> rival = alignment_.pieces[mention.piece];
          isOrphan(mention) && rival && std::ranges::none_of(replacements_, covers))
        replacements_.push_back({piece.span, *rival, inheritDefinition(mention, *rival)});
    }
    std::erase_if(replacements_,
                  [](const Replacement &r) { return r.pattern.empty() && r.output.empty(); });
    std::ranges::stable_sort(replacements_, {}, &Replacement::pattern);
  }

  /// An operand was captured where it first appeared, and that is now here.
  std::optional<std::string> inheritDefinition(const Mention &mention, Span rival) {
    const Environment::Variable &variable = bench_.environment[mention.variable];
    const Piece &definition = variable.definer->pieces[variable.piece];
    bool wasResult =
        trim(std::string_view(variable.definer->text).substr(definition.span.end)).starts_with('=');
    std::optional<Span> word = wordAround(rival.end - 1);
    if (wasResult || !word || bench_.speller.useFor(*word) ||
        std::ranges::count(inherited_, mention.variable) > 0)
      return std::nullopt;
    std::string block(variable.definer->slice(definition.span));
    std::optional<Hit> hit = bench_.search(probe_.withPattern(directive_, block), rival);
    if (!hit || hit->match != rival)
      return std::nullopt;
    inherited_.push_back(mention.variable);
    return block;
  }

  std::optional<Span> wordAround(uint32_t offset) const {
    auto word =
        std::ranges::find_if(words_, [&](Span w) { return w.begin <= offset && offset < w.end; });
    return word == words_.end() ? std::nullopt : std::optional(*word);
  }

  /// The part of the pattern that agrees with the byte of output next to a replacement: one
  /// character of text, or a whole use. It is returned with its output.
  std::optional<Difference> agreementAt(uint32_t inPattern, uint32_t inOutput) const {
    auto piece = std::ranges::find_if(pattern_.pieces,
                                      [&](const Piece &p) { return inPattern < p.span.end; });
    if (piece == pattern_.pieces.end())
      return std::nullopt;
    if (piece->kind == Piece::Kind::Text &&
        pattern_.text[inPattern] == probe_.output().bytes()[inOutput])
      return Difference{{inPattern, inPattern + 1}, {inOutput, inOutput + 1}};
    std::optional<Span> output = alignment_.pieces[piece - pattern_.pieces.begin()];
    if (piece->kind == Piece::Kind::Use && output)
      return Difference{piece->span, *output};
    return std::nullopt;
  }

  // `%[[X]]` against `%y` differs after the `%`, but only all of `%y` can be looked up.
  void widenToWords() {
    auto splitsWord = [&](uint32_t offset) {
      std::optional<Span> word = wordAround(offset);
      return word && word->begin < offset;
    };
    std::vector<Replacement> widened;
    for (size_t at = 0; at < replacements_.size(); ++at) {
      Replacement current = std::move(replacements_[at]);
      auto &[pattern, output, text] = current;
      uint32_t floor = widened.empty() ? 0 : widened.back().pattern.end;
      uint32_t ceiling = at + 1 < replacements_.size() ? replacements_[at + 1].pattern.begin
                                                       : pattern_.text.size();
      std::optional<Difference> step;
      while (!text && pattern.begin > floor && splitsWord(output.begin) &&
             (step = agreementAt(pattern.begin - 1, output.begin - 1)))
        pattern.begin = step->pattern.begin, output.begin = step->output.begin;
      while (!text && pattern.end < ceiling && splitsWord(output.end) &&
             (step = agreementAt(pattern.end, output.end)))
        pattern.end = step->pattern.end, output.end = step->output.end;
      if (!widened.empty() && pattern.begin == floor && !text && !widened.back().text)
        widened.back().pattern.end = pattern.end, widened.back().output.end = output.end;
      else
        widened.push_back(std::move(current));
    }
    replacements_ = std::move(widened);
  }

  std::optional<std::string> spell() {
    std::string text;
    uint32_t done = 0;
    for (Replacement &replacement : replacements_) {
      text += pattern_.slice({done, replacement.pattern.begin});
      done = replacement.pattern.end;
      if (!options_.transcript && loosens(replacement))
        return std::nullopt;
      if (!replacement.text && !replacement.output.empty()) {
        bindDefinitionsIn(text, replacement.output.begin);
        if (!options_.transcript && (givesUpClaim(replacement) || turnsFeature(replacement)))
          return std::nullopt;
        replacement.text = pattern_.mode.literal
                               ? std::string(probe_.slice(replacement.output))
                               : bench_.speller.spell(replacement.output, mayCapture(replacement));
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
    Directive start = probe_.withPattern(directive_, concat(text, "{{$}}"));
    if (std::optional<Hit> hit = bench_.search(start, {line_.begin, end}))
      bench_.environment.bind(*start.pattern, hit->values);
  }

  /// A new capture matches any name, so it may not take the place of something more exact.
  bool mayCapture(const Replacement &replacement) const {
    if (directive_.kind == Directive::Kind::Label)
      return false;
    return options_.transcript || replacement.pattern.empty() ||
           std::ranges::any_of(pattern_.pieces, [&](const Piece &piece) {
             return piece.wildcard && replacement.pattern.begin <= piece.span.begin &&
                    piece.span.end <= replacement.pattern.end;
           });
  }

  /// Whether a variable's use would become another value of its kind, which no variable holds.
  bool givesUpClaim(const Replacement &replacement) {
    std::string_view old = pattern_.slice(replacement.pattern);
    bool givesUp = false;
    for (Span word : wordsIn(probe_.trace(), replacement.output)) {
      if (old.empty() || bench_.speller.useFor(word))
        continue;
      uint32_t definition = bench_.speller.definitionOf(word);
      if (definition < probe_.trace().lineOf(line_.begin) &&
          (old.find('%') == old.npos || old.find("[[") != old.npos))
        wantedLine_ = std::min(wantedLine_, definition);
      for (size_t at = 0; at < values_.size(); ++at) {
        const Mention &mention = pattern_.mentions[at];
        std::optional<Span> rival = alignment_.pieces[mention.piece];
        if (mention.defines() || !replacement.pattern.touches(mention.name.begin))
          continue;
        givesUp |= definition != none ||
                   (rival && word.touches(rival->begin) &&
                    (isOrphan(mention) ? !ir::isNumber(probe_.slice(word))
                                       : isSameKind(values_[at], probe_.slice(*rival))));
      }
    }
    return givesUp;
  }

  /// Whether it frees a wildcard from its `%`.
  bool loosens(const Replacement &replacement) const {
    std::string_view rest = std::string_view(pattern_.text).substr(replacement.pattern.end);
    return pattern_.slice(replacement.pattern).ends_with('%') &&
           !probe_.slice(replacement.output).ends_with('%') &&
           (rest.starts_with("[[") || rest.starts_with("{{"));
  }

  /// `+neon` and `-neon` are no two spellings of one thing.
  bool turnsFeature(const Replacement &replacement) const {
    std::string_view old = std::string_view(pattern_.text).substr(replacement.pattern.begin);
    std::string_view found = probe_.slice(replacement.output);
    return old.size() > 1 && isLetter(old[1]) &&
           ((old[0] == '+' && found == "-") || (old[0] == '-' && found == "+"));
  }

  bool tighten(Rewording &rewording) {
    const Pattern &pattern = *rewording.directive.pattern;
    uint32_t greedy = findGreedyCapture(probe_, index_, pattern, rewording.hit.values);
    if (greedy == none)
      return false;
    Span body = pattern.pieces[pattern.mentions[greedy].piece].body;
    std::string_view value = rewording.hit.values[greedy];
    std::string_view wanted = value.substr(0, nameEnd(value, 0));
    for (const std::string &regex : tighterRegexes(pattern.slice(body), wanted)) {
      Directive tighter = probe_.withPattern(
          directive_, std::string(pattern.text).replace(body.begin, body.size(), regex));
      if (std::optional<Hit> hit = bench_.search(tighter, line_);
          hit && hit->values[greedy] == wanted) {
        rewording.directive = tighter;
        rewording.hit = std::move(*hit);
        return true;
      }
    }
    return false;
  }

  Workbench &bench_;
  Probe &probe_;
  uint32_t index_;
  Span line_;
  RewordOptions options_;
  const Directive &directive_;
  const Pattern &pattern_;
  std::vector<std::string_view> values_;
  std::vector<Span> words_ = wordsIn(probe_.trace(), line_);
  Alignment alignment_;
  std::vector<Replacement> replacements_;
  std::vector<VariableId> inherited_;
  uint32_t wantedLine_ = none;
};

} // namespace

RewordResult reword(Workbench &bench, uint32_t index, Span line, RewordOptions options) {
  return Reworder(bench, index, line, options).run();
}

uint32_t findGreedyCapture(const Probe &probe, uint32_t index, const Pattern &pattern,
                           std::span<const std::string_view> values) {
  constexpr size_t bytesAhead = 1 << 16;
  for (uint32_t at = 0; at < values.size(); ++at) {
    const Mention &mention = pattern.mentions[at];
    std::string_view value = values[at];
    if (!mention.defines() || nameEnd(value, 0) == value.size() ||
        !capturesName(pattern, pattern.pieces[mention.piece]))
      continue;
    std::optional<Span> span = probe.trace().spanOf(value);
    if (!span || !isRead(probe.checks(), index, mention.variable))
      continue;
    std::string_view rest = probe.output().bytes().substr(span->end, bytesAhead);
    if (rest.find(value) >= std::min(rest.find("\ndefine "), rest.find(".func ")))
      return at;
  }
  return none;
}

} // namespace filecheck::mending
