#include "core/edit/pattern_writer.h"

#include "core/ir/positions.h"
#include "core/ir/unstable.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

using namespace ir;

/// FileCheck can refer back to only so many groups of one pattern.
constexpr uint32_t maxBackReference = 9;

/// Goes by the first captures of the file, so that it costs little in a large one.
std::optional<bool> prefersSigilOutside(const CheckFile &checks) {
  constexpr int enough = 50;
  int inside = 0;
  int outside = 0;
  for (size_t index = 0; index < checks.directives.size() && inside + outside < enough; ++index) {
    const Pattern &pattern = *checks.directives[index].pattern;
    for (const Piece &piece : pattern.pieces) {
      if (piece.kind != Piece::Kind::Capture)
        continue;
      std::string_view before = pattern.slice({0, piece.span.begin});
      inside += pattern.slice(piece.body).starts_with('%');
      outside += before.ends_with('%') && !before.ends_with("label %");
    }
  }
  return inside == outside ? std::nullopt : std::optional(outside > inside);
}

bool isGlobal(const Word &word, Language language) {
  return language != Language::Assembly ? word.sigil() != '\0' : word.sigil() == '@';
}

} // namespace

std::string stemOf(const Value &value) {
  std::string_view name = std::string_view(value.name).substr(1);
  if (!isNumber(name))
    return std::string(name);
  if (value.kind == Value::Kind::Block)
    return "bb";
  if (value.kind != Value::Kind::Result)
    return fmt::format("arg{}", name);
  std::string_view operation = value.operation.substr(value.operation.rfind('.') + 1);
  if (operation.size() > 2 && operation.starts_with("Op") && isUpper(operation[2]))
    operation.remove_prefix(2); // all of SPIR-V's start so
  return std::string(operation == "getelementptr" ? "gep" : operation.empty() ? name : operation);
}

std::string_view regexForName(std::string_view name) {
  if (name.starts_with('"'))
    return R"("[^"]*")";
  return std::ranges::all_of(name, [](char c) { return isWordCharacter(c) || c == '.'; })
             ? "[a-zA-Z0-9_.]+"
             : "[^ ,:()]+";
}

struct PatternWriter::Line {
  uint32_t number;
  std::string_view text;
  CaptureNames *names; ///< Null for a label.
  PatternText pattern;
  uint32_t end = 0;                    ///< The column at which the pattern stops.
  std::vector<std::string> outOfReach; ///< Captures of this line that it cannot use again.
};

PatternWriter::PatternWriter(const Document &document, const Trace &trace)
    : PatternWriter(document, trace, Functions(trace.text())) {}

PatternWriter::PatternWriter(const Document &document, const Trace &trace, Functions functions)
    : document_(&document), trace_(&trace),
      functions_(std::make_shared<Functions>(std::move(functions))),
      sigilOutside_(prefersSigilOutside(*trace.checks)) {}

const Values &PatternWriter::valuesAt(uint32_t line) {
  if (!values_ || !values_->function().contains(line)) {
    values_ = std::make_shared<Values>(trace_->text(), functions_->scopeAt(line));
    adoptWaiting();
  }
  return *values_;
}

bool PatternWriter::putsSigilOutside(uint32_t line) {
  Language language = valuesAt(line).function().language;
  return language != Language::Mir && sigilOutside_.value_or(language == Language::Mlir);
}

PatternWriter::Key PatternWriter::keyOf(uint32_t line, const Word &word) {
  const Values &values = valuesAt(line);
  uint32_t function = trace_->text().lineStart(values.function().line);
  if (const Value *value = values.find(line, word))
    return {value->name,
            value->definition ? trace_->text().offsetOf(value->definition->start) : function};
  return {std::string(word.text), isGlobal(word, values.function().language) ? none : function};
}

void PatternWriter::moveBefore(uint32_t directive) {
  moveTo(variablesBefore(*trace_->checks, trace_, directive));
}

void PatternWriter::moveTo(std::span<const ScopedVariable> variables) {
  holders_.clear();
  addVariables(variables);
}

void PatternWriter::addVariables(std::span<const ScopedVariable> variables) {
  waiting_.clear();
  for (const ScopedVariable &variable : variables) {
    if (variable.value.empty())
      continue;
    Holder holder{fmt::format("{}{}]]", variable.numeric ? "[[#" : "[[", variable.name),
                  static_cast<uint32_t>(variable.value.size())};
    if (std::optional<Span> span = trace_->spanOf(variable.value))
      waiting_.emplace(span->end, holder);
    else if (!isNumber(variable.value))
      holders_.try_emplace({std::string(variable.value), none}, holder);
  }
  if (values_)
    adoptWaiting();
}

Span PatternWriter::contentOf(uint32_t line) const {
  std::string_view text = trace_->text().line(line);
  const Flags &flags = trace_->checks->flags;
  // Which blocks lead to this one is checked where they branch.
  if (!flags.matchFullLines)
    for (std::string_view comment : {"; preds = ", "; No predecessors", "// pred: ", " preds: ^"})
      if (size_t at = text.find(comment); at != npos)
        if (size_t colon = text.rfind(':', at); colon != npos)
          text = text.substr(0, colon + 1);
  if (!flags.matchFullLines || !flags.strictWhitespace)
    text = trim(text);
  auto begin = static_cast<uint32_t>(text.data() - trace_->text().bytes().data());
  return {begin, begin + static_cast<uint32_t>(text.size())};
}

std::string PatternWriter::writeLine(uint32_t line, CaptureNames &names) {
  return line < trace_->text().lineCount() ? write(contentOf(line), &names) : "";
}
std::string PatternWriter::write(Span span, CaptureNames &names) { return write(span, &names); }
std::string PatternWriter::writeLabel(Span span) { return write(span, nullptr); }

std::string PatternWriter::write(Span span, CaptureNames *names) {
  const Text &text = trace_->text();
  auto [number, column] = text.positionOf(span.begin);
  Line line{number, text.line(number), names, PatternText(*document_)};
  line.end = std::min<uint32_t>(column + span.size(), line.text.size());
  column = std::min(column, line.end);
  const Function &function = valuesAt(number).function();
  bool isMir = function.language == Language::Mir;
  std::vector<Mask> masks = masksOf(line.text, function);
  for (Span folder : absoluteFolders(line.text))
    masks.push_back({folder, "{{.*}}"});
  std::ranges::stable_sort(masks, {}, [](const Mask &mask) { return mask.span.begin; });
  if (!masks.empty() && masks.front().regex.empty()) {
    column = std::max(column, masks.front().span.end);
    if (trace_->checks->flags.matchFullLines)
      line.pattern.block("{{.*}}");
  }
  auto writeTextUpTo = [&](uint32_t end) {
    for (auto [part, regex, testLine] : masks)
      if (part.begin >= column && part.begin <= end && part.end <= line.end && !part.empty()) {
        line.pattern.text(line.text.substr(column, part.begin - column));
        line.pattern.block(testLine ? fmt::format("{}{}]]", testLineMark, testLine)
                                    : std::string(regex));
        column = part.end;
      }
    if (column < end)
      line.pattern.text(line.text.substr(column, end - column)), column = end;
  };
  for (const Word &whole : wordsOf(line.text)) {
    Word word = isMir ? withoutSubregister(whole) : whole;
    if (word.span.end > line.end)
      break;
    writeTextUpTo(word.span.begin);
    if (word.span.begin == column)
      writeWord(line, word), column = word.span.end;
  }
  writeTextUpTo(line.end);
  return line.pattern.finish();
}

// Reading the values of every function that holds a capture would be slow in a large test.
void PatternWriter::adoptWaiting() {
  const Function &function = values_->function();
  std::erase_if(waiting_, [&](const auto &entry) {
    auto [end, holder] = entry;
    auto [number, column] = trace_->text().positionOf(end);
    std::optional<Word> word = wordAt(trace_->text().line(number), column - (column > 0));
    if (!word || word->span.end != column || word->span.size() < holder.size)
      return true;
    if (function.contains(number)) {
      // That a bare number turns up again is most often chance.
      if (Key key = keyOf(number, *word); !isNumber(key.first))
        holders_.try_emplace(key, holder);
      return true;
    }
    // `%T` is global if it is a type, and as a value it will have another key.
    if (word->sigil() && word->sigil() != '^' && function.language != Language::Assembly)
      holders_.try_emplace({std::string(word->text), none}, holder);
    return false;
  });
}

void PatternWriter::writeWord(Line &line, const Word &word) {
  const Values &values = valuesAt(line.number);
  const Value *value = values.find(line.number, word);
  auto found = holders_.end();
  if (line.names) {
    found = holders_.find(keyOf(line.number, word));
    if (found == holders_.end() && !value)
      found = holders_.find({std::string(word.text), none});
  }
  if (found != holders_.end()) {
    const Holder &holder = found->second;
    // A block's label lacks the `%` of its uses.
    if (holder.size > word.text.size() || std::ranges::count(line.outOfReach, holder.use))
      line.pattern.text(word.text);
    else
      line.pattern.text(word.text.substr(0, word.text.size() - holder.size)).block(holder.use);
  } else if (value) {
    writeCapture(line, word, *value);
  } else if (auto part = unstablePartOf(word, values.function().language, line.text)) {
    line.pattern.text(word.text.substr(0, part->span.begin)).block(part->regex);
    line.pattern.text(word.text.substr(part->span.end));
  } else {
    line.pattern.text(word.text);
  }
}

void PatternWriter::writeCapture(Line &line, const Word &word, const Value &value) {
  bool outside = value.kind == Value::Kind::Block || putsSigilOutside(line.number);
  std::string_view held = outside ? word.name() : word.text;
  // `.*` is the custom. It is exact before ` = `, and if the pattern spells out the line's rest.
  std::string_view after = line.text.substr(word.span.end, line.end - word.span.end);
  bool isHemmedIn = line.end == line.text.size() || after.starts_with(" = ") ||
                    (!word.sigil() && line.text.find(':', word.span.end + 1) == npos);
  const Function &function = values_->function();
  bool isNumbered = function.language == Language::Mir || function.listing == Listing::Spirv;
  std::string regex = fmt::format("{}{}", outside ? "" : "%",
                                  isNumbered && isNumber(word.name()) ? "[0-9]+"
                                  : isHemmedIn                        ? ".*"
                                                                      : regexForName(word.name()));
  line.pattern.text(word.text.substr(0, word.text.size() - held.size()));
  if (!line.names) {
    line.pattern.block(fmt::format("{{{{{}}}}}", regex));
    return;
  }
  std::string name = line.names->fresh(stemOf(value));
  Holder holder{fmt::format("[[{}]]", name), static_cast<uint32_t>(held.size())};
  if (line.pattern.groups() >= maxBackReference)
    line.outOfReach.push_back(holder.use);
  line.pattern.block(fmt::format("[[{}:{}]]", name, regex));
  holders_[keyOf(line.number, word)] = std::move(holder);
}

} // namespace filecheck
