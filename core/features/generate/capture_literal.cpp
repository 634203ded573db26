#include "core/edit/pattern_writer.h"
#include "core/edit/verifier.h"
#include "core/features/generate/generate.h"
#include "core/model/scope.h"
#include "core/model/wording.h"
#include "core/text/characters.h"
#include "core/text/sorted.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

/// The words of a pattern that are wholly literal, and not the start of one such as `%tmp[[N]]`.
std::vector<ir::Word> literalWords(const Directive &directive) {
  const Pattern &pattern = *directive.pattern;
  std::vector<ir::Word> words;
  if (pattern.mode.literal || directive.kind == Kind::Label || directive.malformed)
    return words;
  for (const Piece &piece : pattern.pieces) {
    if (piece.kind != Piece::Kind::Text)
      continue;
    for (ir::Word word : ir::wordsOf(pattern.slice(piece.span))) {
      word.span = {word.span.begin + piece.span.begin, word.span.end + piece.span.begin};
      std::string_view rest = std::string_view(pattern.text).substr(word.span.end);
      if ((word.span.begin > piece.span.begin || word.span.begin == 0 || word.sigil()) &&
          (word.span.end < piece.span.end || rest.empty() || rest == "{{$}}"))
        words.push_back(word);
    }
  }
  return words;
}

bool isTypeName(std::string_view word) {
  return word.size() > 1 && (word.front() == 'i' || word.front() == 'f') &&
         (word.ends_with("16") || word.ends_with("32") || word.ends_with("64") ||
          word.ends_with("128") || word == "i1" || word == "i8");
}

/// What stays literal before the capture, and the regexes to try, the customary one first.
struct Shape {
  std::string_view lead;
  std::vector<std::string> regexes;
};

Shape shapeOf(const ir::Word &word, bool sigilOutside) {
  std::string_view sigil = word.text.substr(0, word.sigil() != '\0');
  std::string_view name = word.name();
  if (word.sigil() == '%' && !sigilOutside)
    return {{}, {"%.*", fmt::format("%{}", regexForName(name))}};
  if (word.sigil() == '%')
    return {sigil, {".*", std::string(regexForName(name))}};
  size_t digits = name.find_last_not_of("0123456789") + 1;
  if (digits < name.size() && std::ranges::all_of(name, isAlphanumeric) &&
      (word.sigil() != '@' || digits == 0))
    return {sigil, {fmt::format("{}[0-9]+", name.substr(0, digits))}};
  return {sigil, {std::string(regexForName(name))}};
}

class LiteralCapturer {
public:
  LiteralCapturer(const Analysis &analysis, Range first, ir::Word word)
      : analysis_(analysis), document_(*analysis.document), first_(first), word_(word) {
    for (size_t call = 0; call < document_.calls().size(); ++call)
      if (document_.checks(call).directiveAt(first.start) != none)
        calls_.push_back(call);
  }

  std::optional<Fix> capture(bool needsUse, const std::stop_token &stop) {
    if (!std::ranges::all_of(calls_, [&](size_t call) { return valueIsKnown(call); }))
      return std::nullopt;
    std::vector<Range> uses = findUses();
    if (uses.empty() && needsUse)
      return std::nullopt;

    const Trace &trace = traceOf(calls_.front());
    PatternWriter writer(document_, trace);
    uint32_t outputLine = trace.lineOf(placeOf(trace, indexIn(calls_.front()))->match.begin);
    const ir::Values &values = writer.valuesAt(outputLine);
    const ir::Value *value = word_.sigil() ? values.find(outputLine, word_) : nullptr;
    if (value)
      dropRedefined(uses, values, *value);
    std::string name = CaptureNames(document_, first_.start.line).fresh(stem(value));
    Shape shape = shapeOf(word_, writer.putsSigilOutside(outputLine));
    for (const std::string &regex : shape.regexes) {
      std::vector<TextEdit> edits{{first_, fmt::format("{}[[{}:{}]]", shape.lead, name, regex)}};
      for (Range use : uses)
        edits.push_back({use, fmt::format("{}[[{}]]", shape.lead, name)});
      Trial trial(analysis_, edits, stop);
      if (trial.objections().empty() && !stop.stop_requested() &&
          bindsTheLiteral(trial.after, name, word_.text.substr(shape.lead.size())))
        return Fix{
            fmt::format("Capture {} as {}{}", quote(word_.text), name,
                        uses.empty() ? "" : fmt::format(", with {}", counted(uses.size(), "use"))),
            std::move(edits)};
    }
    return std::nullopt;
  }

private:
  const Trace &traceOf(size_t call) const { return *analysis_.results[call].recovered; }
  uint32_t indexIn(size_t call) const { return document_.checks(call).directiveAt(first_.start); }

  bool valueIsKnown(size_t call) const {
    if (!analysis_.results[call].recovered || document_.calls()[call].negated)
      return false;
    const Search *search = placeOf(traceOf(call), indexIn(call));
    return search && search->outcome == Outcome::Matched;
  }

  std::string stem(const ir::Value *value) const {
    if (value)
      return stemOf(*value);
    std::string_view kind = word_.sigil() == '!' ? "meta" : word_.sigil() == '#' ? "attr" : "n";
    return fmt::format("{}{}", ir::isNumber(word_.name()) ? kind : "", word_.name());
  }

  /// Only on lines that no call reads without the first, and for a local value only up to the next
  /// label or the end of its function.
  std::vector<Range> findUses() const {
    std::vector<Range> uses;
    for (size_t call : calls_) {
      const Trace &trace = traceOf(call);
      const std::vector<Directive> &directives = trace.checks->directives;
      uint32_t index = indexIn(call);
      uint32_t line = trace.lineOf(placeOf(trace, index)->match.begin);
      std::optional<ir::Function> function = ir::Functions(trace.text()).at(line);
      uint32_t end = function && !isGlobal(call) ? trace.text().lineStart(function->end) : none;
      for (; index < directives.size(); ++index) {
        const Search *search = placeOf(trace, index);
        if ((directives[index].kind == Kind::Label && !isGlobal(call)) ||
            (search && search->match.begin >= end))
          break;
        for (const ir::Word &word : literalWords(directives[index]))
          if (Range range = directives[index].rangeOf(word.span);
              word.text == word_.text && range > first_ && isReadOnlyWithFirst(range.start))
            uses.push_back(range);
      }
    }
    sortAndDeduplicate(uses);
    return uses;
  }

  bool isGlobal(size_t call) const {
    return (word_.sigil() == '@' || word_.sigil() == '!') &&
           !document_.checks(call).flags.enableVarScope;
  }

  bool isReadOnlyWithFirst(Position position) const {
    for (size_t call = 0; call < document_.calls().size(); ++call)
      if (document_.checks(call).directiveAt(position) != none && !std::ranges::count(calls_, call))
        return false;
    return true;
  }

  /// MLIR gives the name to another value in the next region.
  void dropRedefined(std::vector<Range> &uses, const ir::Values &values,
                     const ir::Value &value) const {
    const Trace &trace = traceOf(calls_.front());
    auto other = std::ranges::find_if(uses, [&](Range use) {
      uint32_t index = trace.checks->directiveAt(use.start);
      const Search *search = index == none ? nullptr : placeOf(trace, index);
      ir::Word atLineEnd{{none, none}, word_.text};
      return search && values.find(trace.lineOf(search->match.begin), atLineEnd) != &value;
    });
    uses.erase(other, uses.end());
  }

  bool bindsTheLiteral(const Analysis &after, std::string_view name, std::string_view text) const {
    return std::ranges::all_of(calls_, [&](size_t call) {
      const Trace &trace = *after.results[call].recovered;
      const Search *search = placeOf(trace, indexIn(call));
      if (!search || search->match != placeOf(traceOf(call), indexIn(call))->match)
        return false;
      const Pattern &pattern = trace.patternOf(*search);
      auto mention = std::ranges::find(pattern.mentions, name,
                                       [&](const Mention &each) { return pattern.nameOf(each); });
      return mention != pattern.mentions.end() &&
             trace.valuesOf(*search)[mention - pattern.mentions.begin()] == text;
    });
  }

  const Analysis &analysis_;
  const Document &document_;
  Range first_;
  ir::Word word_;
  std::vector<size_t> calls_; ///< Those that read the first occurrence.
};

} // namespace

std::optional<Fix> captureLiteral(const Analysis &analysis, Range selection,
                                  const std::stop_token &stop) {
  const Document &document = *analysis.document;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    uint32_t index = document.checks(call).directiveAt(selection.start);
    if (index == none)
      continue;
    const Directive &directive = document.checks(call).directives[index];
    for (const ir::Word &word : literalWords(directive)) {
      Range range = directive.rangeOf(word.span);
      if (!range.touches(selection.start) || !range.touches(selection.end))
        continue;
      // Unless it is selected, a word must look like a value: `%x`, `!3`, `r4` or `16`.
      bool isSelected = range == selection;
      if (isSelected || word.sigil() || (isDigit(word.text.back()) && !isTypeName(word.text)))
        return LiteralCapturer(analysis, range, word)
            .capture(/*needsUse=*/!isSelected && word.sigil() != '%', stop);
    }
    break;
  }
  return std::nullopt;
}

} // namespace filecheck
