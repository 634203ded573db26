#include "core/features/repair/rewording.h"

#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

class ReplacementFinder {
public:
  ReplacementFinder(RepairContext &context, const Directive &directive, const Alignment &alignment,
                    Span line)
      : context_(context), searcher_(context.searcher), directive_(directive),
        pattern_(*directive.pattern), alignment_(alignment),
        words_(wordsIn(searcher_.trace(), line)) {}

  std::vector<Replacement> run() && {
    for (const Difference &difference : alignment_.differences)
      addDifference(difference);
    addOrphans();
    widenToWords();
    return std::move(replacements_);
  }

private:
  // A wildcard that stands opposite a value of another kind stays, with a regex for that kind.
  void addDifference(Difference rest) {
    for (uint32_t index = 0; index < pattern_.pieces.size(); ++index) {
      const Piece &piece = pattern_.pieces[index];
      std::optional<Span> opposite = alignment_.pieces[index];
      if (!opposite || piece.span.begin < rest.pattern.begin || piece.span.end > rest.pattern.end)
        continue;
      std::optional<std::string> text =
          refit(piece, *opposite, rest.pattern.begin == piece.span.begin);
      if (!text)
        continue;
      replacements_.push_back(
          {{rest.pattern.begin, piece.span.begin}, {rest.output.begin, opposite->begin}});
      replacements_.push_back({piece.span, *opposite, std::move(text)});
      rest.pattern.begin = piece.span.end;
      rest.output.begin = opposite->end;
    }
    replacements_.push_back({rest.pattern, rest.output});
  }

  std::optional<std::string> refit(const Piece &piece, Span opposite, bool keepsLead) {
    std::string_view found = searcher_.slice(opposite);
    if (piece.kind == Piece::Kind::Number)
      return refitLineNumber(piece, found);
    if (!piece.wildcard)
      return std::nullopt;
    auto regex = regexForKind(found, keepsLead ? pattern_.slice({0, piece.span.begin}) : "");
    if (!regex || context_.writer.useFor(opposite))
      return std::nullopt;
    return fmt::format("{}{}{}", pattern_.slice({piece.span.begin, piece.body.begin}), *regex,
                       pattern_.slice({piece.body.end, piece.span.end}));
  }

  std::optional<std::string> refitLineNumber(const Piece &piece, std::string_view found) const {
    constexpr size_t maxDigits = 9;
    std::string_view block = pattern_.slice(piece.span);
    size_t at = block.find("@LINE");
    if (at == std::string_view::npos || !pattern_.mentions.empty() || !ir::isNumber(found) ||
        found.size() > maxDigits)
      return std::nullopt;
    int64_t offset = std::stol(std::string(found)) - searcher_.checks().lineNumber(directive_);
    return fmt::format("{}@LINE{}{}]]", block.substr(0, at), offset > 0 ? "+" : "",
                       offset == 0 ? "" : fmt::format("{}", offset));
  }

  // The use of a variable whose definition is gone agreed with any value.
  void addOrphans() {
    for (const Mention &mention : pattern_.mentions) {
      const Piece &piece = pattern_.pieces[mention.piece];
      auto covers = [&](const Replacement &r) {
        return r.pattern.begin <= piece.span.begin && piece.span.end <= r.pattern.end;
      };
      if (std::optional<Span> opposite = alignment_.pieces[mention.piece];
          context_.isOrphan(mention) && opposite && std::ranges::none_of(replacements_, covers))
        replacements_.push_back({piece.span, *opposite, inheritDefinition(mention, *opposite)});
    }
    std::erase_if(replacements_,
                  [](const Replacement &r) { return r.pattern.empty() && r.output.empty(); });
    std::ranges::stable_sort(replacements_, {}, &Replacement::pattern);
  }

  /// An operand was captured where it first appeared, and that is now here.
  std::optional<std::string> inheritDefinition(const Mention &mention, Span opposite) {
    const Environment::Variable &variable = context_.environment[mention.variable];
    const Piece &definition = variable.definer->pieces[variable.piece];
    bool wasResult =
        trim(std::string_view(variable.definer->text).substr(definition.span.end)).starts_with('=');
    std::optional<Span> word = wordAround(opposite.end - 1);
    if (wasResult || !word || context_.writer.useFor(*word) ||
        std::ranges::count(inherited_, mention.variable) > 0)
      return std::nullopt;
    std::string block(variable.definer->slice(definition.span));
    std::optional<Hit> hit = context_.search(searcher_.withPattern(directive_, block), opposite);
    if (!hit || hit->match != opposite)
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
        pattern_.text[inPattern] == searcher_.output().bytes()[inOutput])
      return Difference{{inPattern, inPattern + 1}, {inOutput, inOutput + 1}};
    std::optional<Span> output = alignment_.pieces[piece - pattern_.pieces.begin()];
    if (piece->kind == Piece::Kind::Use && output)
      return Difference{piece->span, *output};
    return std::nullopt;
  }

  bool followsCapture(uint32_t offset) const {
    return std::ranges::any_of(pattern_.pieces, [&](const Piece &piece) {
      std::string_view body = pattern_.slice(piece.body);
      return piece.span.end == offset && capturesName(pattern_, piece) &&
             (body.ends_with(".*") || body.ends_with(".+"));
    });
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
      // A capture that ends inside a name takes the rest of it, or that would stick to the block.
      if (!text && splitsWord(output.begin) && followsCapture(pattern.begin)) {
        output.begin = wordAround(output.begin)->end;
        output.end = std::max(output.begin, output.end);
      }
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

  RepairContext &context_;
  OutputSearcher &searcher_;
  const Directive &directive_;
  const Pattern &pattern_;
  const Alignment &alignment_;
  std::vector<Span> words_;
  std::vector<Replacement> replacements_;
  std::vector<VariableId> inherited_;
};

} // namespace

std::vector<Replacement> findReplacements(RepairContext &context, const Directive &directive,
                                          const Alignment &alignment, Span line) {
  return ReplacementFinder(context, directive, alignment, line).run();
}

} // namespace filecheck::repairing
