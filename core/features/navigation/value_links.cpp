#include "core/features/navigation/value_links.h"

#include "core/ir/compiled_function.h"
#include "core/ir/values.h"
#include "core/match/trace.h"
#include "core/text/sorted.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

using namespace ir;

/// MLIR prints `func.call` as `call`, and a generic operation in its custom form.
std::string_view shortName(std::string_view operation) {
  return operation.starts_with("func.") ? operation.substr(5) : operation;
}

std::vector<const Value *> peersOf(const Values &values, const Value &like) {
  std::vector<const Value *> peers;
  for (const Value &value : values.all())
    if (value.definition && value.kind == like.kind &&
        shortName(value.operation) == shortName(like.operation))
      peers.push_back(&value);
  return peers;
}

/// LLVM keeps a value's name through its passes. MLIR does not, and numbers shift in both: there
/// the nth parameter, block or `arith.addi` is the source's nth, if both have as many.
const Value *originOf(const Value &value, const Values &output, const Values &source) {
  if (!value.definition)
    return nullptr;
  if (output.function().language == Language::Llvm && !isNumber(value.name.substr(1))) {
    auto same = std::ranges::find(source.all(), value.name, &Value::name);
    return same == source.all().end() ? nullptr : &*same;
  }
  std::vector<const Value *> compiled = peersOf(output, value);
  std::vector<const Value *> written = peersOf(source, value);
  if (compiled.size() != written.size())
    return nullptr;
  return written[std::ranges::find(compiled, &value) - compiled.begin()];
}

/// The value of the output's function that a variable's text names, with or without its `%`.
const Value *valueHeld(const Trace &trace, const Values &values, std::string_view held) {
  std::optional<Span> span = held.empty() ? std::nullopt : trace.spanOf(held);
  if (!span)
    return nullptr;
  auto [line, column] = trace.text().positionOf(span->end - 1);
  std::optional<Word> word = wordAt(trace.text().line(line), column);
  // `.*` at the start of a pattern takes the line's indentation too.
  held.remove_prefix(std::min(held.find_first_not_of(" \t"), held.size()));
  bool isWhole = word && (held == word->text || held == word->name());
  return isWhole && values.function().contains(line) ? values.find(line, *word) : nullptr;
}

bool isIr(const FunctionHeader &header) {
  return header.language == Language::Llvm || header.language == Language::Mlir;
}

void addMentions(const Trace &trace, const Values &output, const Values &source,
                 const Value &wanted, std::vector<Reference> &references) {
  Span function{trace.text().lineStart(output.function().line),
                trace.text().lineStart(output.function().end)};
  std::vector<const Value *> compiled;
  for (const Value &value : output.all())
    if ((value.name == wanted.name || shortName(value.operation) == shortName(wanted.operation)) &&
        originOf(value, output, source) == &wanted)
      compiled.push_back(&value);
  for (const Search &search : trace.searches) {
    const Directive *directive = trace.directiveOf(search);
    if (!directive || trace.lastSearch[search.directive] != &search - trace.searches.data())
      continue;
    std::span<const std::string_view> held = trace.valuesOf(search);
    for (size_t index = 0; index < held.size(); ++index) {
      std::optional<Span> span = trace.spanOf(held[index]);
      const Mention &mention = directive->pattern->mentions[index];
      if (span && function.touches(span->begin) &&
          std::ranges::count(compiled, valueHeld(trace, output, held[index])))
        references.push_back({{directive->rangeOf(mention.name)}});
    }
  }
}

std::optional<Hover::Link> linkOf(const Functions &sources, const Text &text, const Trace &trace,
                                  std::string_view held) {
  std::optional<Span> span = held.empty() ? std::nullopt : trace.spanOf(held);
  if (!span)
    return std::nullopt;
  Functions functions(trace.text());
  std::optional<Function> function = functions.at(trace.lineOf(span->end - 1));
  if (!function)
    return std::nullopt;
  Values output(trace.text(), *function);
  const Value *value = valueHeld(trace, output, held);
  for (const FunctionHeader &header : sources.headers()) {
    if (!value || header.name != function->name || header.language != function->language ||
        !std::ranges::count(compiledFrom(sourceFunctionOf(sources, header), functions),
                            function->line, &Function::line))
      continue;
    Values source(text, sources.extentOf(header));
    if (const Value *origin = originOf(*value, output, source); origin && origin->definition)
      return Hover::Link{fmt::format("{} in @{}, line {}", origin->name, header.name,
                                     origin->definition->start.line + 1),
                         *origin->definition};
  }
  return std::nullopt;
}

} // namespace

std::vector<Reference> findValueReferences(const Analysis &analysis, Position position) {
  const Text &text = analysis.document->text();
  Functions sources(text);
  std::optional<Function> function = sources.at(position.line);
  if (!function || !isIr(*function))
    return {};
  std::optional<Word> word =
      wordAt(withoutComment(text.line(position.line), function->language), position.column);
  Values source(text, *function);
  const Value *wanted = word ? source.find(position.line, *word) : nullptr;
  std::vector<Reference> references;
  for (const CallResult &result : analysis.results) {
    if (!wanted || !result.recovered)
      continue;
    const Trace &trace = *result.recovered;
    for (const Function &compiled :
         compiledFrom(sourceFunctionOf(sources, *function), Functions(trace.text())))
      if (compiled.language == function->language)
        addMentions(trace, Values(trace.text(), compiled), source, *wanted, references);
  }
  sortAndDeduplicate(references);
  return references;
}

std::vector<Hover::Link> findValueLinks(const Analysis &analysis, Position position) {
  const Text &text = analysis.document->text();
  Functions sources(text);
  std::vector<Hover::Link> links;
  if (std::ranges::none_of(sources.headers(), isIr))
    return links;
  for (const CallResult &result : analysis.results) {
    const Trace *trace = result.recovered.get();
    uint32_t index = trace ? trace->checks->directiveAt(position) : none;
    if (index == none || trace->lastSearch[index] == none)
      continue;
    const Directive &directive = trace->checks->directives[index];
    std::span<const std::string_view> held =
        trace->valuesOf(trace->searches[trace->lastSearch[index]]);
    for (size_t at = 0; at < held.size(); ++at)
      if (directive.rangeOf(directive.pattern->mentions[at].name).touches(position))
        if (auto link = linkOf(sources, text, *trace, held[at]);
            link && !std::ranges::count(links, link->target, &Hover::Link::target))
          links.push_back(std::move(*link));
  }
  return links;
}

} // namespace filecheck
