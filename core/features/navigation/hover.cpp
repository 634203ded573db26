#include "core/features/navigation/hover.h"

#include "core/features/navigation/value_links.h"
#include "core/ir/functions.h"
#include "core/match/pattern_searcher.h"
#include "core/model/results.h"
#include "core/model/symbols.h"
#include "core/model/wording.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

namespace filecheck {
namespace {

using Section = Hover::Section;

/// A shared check file may have dozens of calls, each with a long name. Those are counted.
std::string captionFor(const Document &document, std::span<const size_t> calls) {
  std::map<std::string_view, size_t> counts;
  for (size_t call : calls)
    ++counts[document.calls()[call].location.file];
  if (calls.size() <= 2 || counts.contains(""))
    return nameCalls(document, calls);
  if (calls.size() == document.calls().size())
    return fmt::format("All {} calls", calls.size());
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (auto [file, count] : counts)
    parts.push_back(
        fmt::format("{} in {}", counted(count, "call"), file.substr(file.rfind('/') + 1)));
  return fmt::format("{}", fmt::join(parts, ", "));
}

/// Gathers a section from each call, merges those that agree, and keeps equal values together.
class Sections {
public:
  explicit Sections(const Analysis &analysis) : analysis_(analysis) {}

  void add(size_t call, Section section) {
    if (std::string_view caveat = analysis_.results[call].input.caveat(); !caveat.empty())
      section.detail += fmt::format("{}From {} output.", section.detail.empty() ? "" : " ", caveat);
    auto same = std::ranges::find_if(sections_, [&](const auto &entry) {
      const Section &other = entry.first;
      return other.value == section.value && other.detail == section.detail &&
             other.definition == section.definition;
    });
    if (same == sections_.end())
      sections_.emplace_back(std::move(section), std::vector{call});
    else
      same->second.push_back(call);
  }

  std::optional<Hover> finish(Range range, std::string title) {
    if (sections_.empty())
      return std::nullopt;
    Hover hover{range, std::move(title)};
    for (auto &[section, calls] : sections_) {
      section.caption = captionFor(*analysis_.document, calls);
      auto last = std::ranges::find(hover.sections.rbegin(), hover.sections.rend(), section.value,
                                    &Section::value);
      hover.sections.insert(last == hover.sections.rend() ? hover.sections.end() : last.base(),
                            std::move(section));
    }
    return hover;
  }

private:
  const Analysis &analysis_;
  std::vector<std::pair<Section, std::vector<size_t>>> sections_;
};

Section textAt(const Trace &trace, size_t call, Span span, std::string detail = {}) {
  Range range = trace.originalRange(span);
  return {.value = std::string(trace.slice(span)),
          .detail = span.empty() && detail.empty() ? "Empty." : std::move(detail),
          .source = OutputLocation{call, range},
          .sourceLine = std::string(trim(trace.output->original().line(range.start.line)))};
}

/// The search that tells about a directive, or else a section that says why there is none.
const Search *searchFor(const CallResult &result, uint32_t directive, Section &section) {
  if (!result.recovered) {
    section.detail = "No output yet.";
    return nullptr;
  }
  uint32_t last = result.recovered->lastSearch[directive];
  if (last == none)
    section.detail = "Not reached: the label of its block was not found.";
  return last == none ? nullptr : &result.recovered->searches[last];
}

Section describeValue(const Analysis &analysis, size_t call, Site site) {
  const CheckFile &checks = analysis.document->checks(call);
  if (site.pattern >= checks.firstPredefinition()) {
    const auto &value = checks.predefinitions[site.pattern - checks.firstPredefinition()].value;
    bool known = value && site.in(checks).defines();
    return {.value = known ? *value : "", .detail = "Defined by a flag."};
  }
  if (site.pattern >= checks.firstImplicitNot())
    return {.detail = "Read again in each gap between matches."};

  Section section;
  const Search *search = searchFor(analysis.results[call], site.pattern, section);
  if (!search) {
    for (const Link &link : analysis.document->bindings(call).links)
      if (link.use == site && link.reach == Link::Reach::Reaches &&
          link.definition.pattern >= checks.firstPredefinition())
        return describeValue(analysis, call, link.definition);
    return section;
  }
  const Trace &trace = *analysis.results[call].recovered;
  std::string_view value = trace.valuesOf(*search)[site.mention];
  if (!value.data())
    return {.detail = site.in(checks).role == Mention::Role::Use
                          ? "It has no value here."
                          : "Not bound: this line did not match."};
  std::optional<Span> span = trace.spanOf(value);
  if (!span)
    return {.value = std::string(value), .detail = "Defined by a flag."};
  bool guessed = search->outcome == Outcome::Assumed && site.in(checks).defines();
  return textAt(trace, call, *span, guessed ? "From the nearest line, as this one fails." : "");
}

/// A forgotten capture can leave a use with the value of an earlier function, and pass by luck.
void noteFunctions(const Trace &trace, Site use, Hover::Definition &definition) {
  if (trace.lastSearch[use.pattern] == none)
    return;
  const Search &search = trace.searches[trace.lastSearch[use.pattern]];
  std::optional<Span> captured = trace.spanOf(trace.valuesOf(search)[use.mention]);
  if (!captured)
    return;
  bool isPlaced = search.found() || search.outcome == Outcome::Assumed;
  ir::Functions functions(trace.text());
  auto there = functions.at(trace.lineOf(captured->begin));
  auto here = functions.at(trace.lineOf(isPlaced ? search.match.begin : search.range.begin));
  if (there && here && there->line != here->line)
    definition.function = there->name, definition.functionOfUse = here->name;
}

std::optional<Hover::Definition> definitionOf(const Analysis &analysis, size_t call, Site use) {
  const Document &document = *analysis.document;
  const CheckFile &checks = document.checks(call);
  const std::vector<Link> &links = document.bindings(call).links;
  auto link = std::ranges::find(links, use, &Link::use);
  if (link == links.end() || link->reach != Link::Reach::Reaches ||
      std::max(link->definition.pattern, use.pattern) >= checks.firstImplicitNot() ||
      link->definition.pattern == use.pattern)
    return std::nullopt;
  const Directive &directive = checks.directives[link->definition.pattern];
  Hover::Definition definition{directive.line,
                               std::string(document.text().slice(directive.range()))};
  if (const Trace *trace = analysis.results[call].recovered.get())
    noteFunctions(*trace, use, definition);
  return definition;
}

std::optional<Hover> hoverOnVariable(const Analysis &analysis, const Symbol &symbol) {
  const Document &document = *analysis.document;
  Sections sections(analysis);
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    uint32_t directive = checks.directiveAt(symbol.range.start);
    uint32_t end = directive != none ? directive + 1
                                     : checks.firstPredefinition() + checks.predefinitions.size();
    for (uint32_t index = std::min(directive, checks.firstImplicitNot()); index < end; ++index) {
      const std::vector<Mention> &mentions = checks.pattern(index).mentions;
      for (uint32_t at = 0; at < mentions.size(); ++at) {
        if (document.locate(call, index, mentions[at].name) != Location{symbol.range})
          continue;
        Section section = describeValue(analysis, call, {index, at});
        section.definition = definitionOf(analysis, call, {index, at});
        sections.add(call, std::move(section));
      }
    }
  }
  return sections.finish(symbol.range, std::string(symbol.name));
}

Section describeNumber(const Analysis &analysis, size_t call, uint32_t directive, uint32_t block) {
  const CheckFile &checks = analysis.document->checks(call);
  Section section;
  const Search *search = searchFor(analysis.results[call], directive, section);
  std::vector<std::string_view> values(checks.pattern(directive).mentions.size());
  if (search)
    std::ranges::copy(analysis.results[call].recovered->valuesOf(*search), values.begin());
  if (auto value = evaluateNumbers(checks, directive, values)[block])
    return {.value = *value};
  return search ? Section{.detail = "It has no value here."} : section;
}

std::string describeRange(const Trace &trace, Span range) {
  uint32_t first = trace.lineOf(range.begin) + 1;
  uint32_t last = trace.lineOf(range.end - !range.empty()) + 1;
  if (range.empty())
    return fmt::format("no text at all, on output line {}", first);
  return first == last ? fmt::format("output line {}", first)
                       : fmt::format("output lines {} to {}", first, last);
}

Section describeSearch(const Trace &trace, size_t call, uint32_t directive, const Search &search) {
  using Kind = Directive::Kind;
  const Directive &source = trace.checks->directives[directive];
  // A DAG that met an overlap searched on, but its range starts with its first search.
  Span range = search.range;
  if (source.kind == Kind::Dag && search.earlier != none)
    range.begin = trace.searches[search.earlier].range.begin;
  std::string searched = fmt::format("Searched {}.", describeRange(trace, range));
  switch (search.outcome) {
  case Outcome::Matched:
    if (source.count > 1)
      return textAt(trace, call, search.match,
                    fmt::format("The last of {} matches.", source.count));
    return textAt(trace, call, search.match, source.isOrdered() ? "" : searched);
  case Outcome::Excluded:
    return textAt(trace, call, search.match, fmt::format("Found, and so it fails. {}", searched));
  case Outcome::Assumed:
    return textAt(trace, call, search.match,
                  trace.failureOfDirective(directive)
                      ? "It fails. This is the text that it most likely means."
                      : "Not judged, as it needs a line that failed. This is its likely text.");
  case Outcome::Skipped:
    return {.detail = source.malformed ? "Not judged: it is malformed."
                                       : "Not judged: it needs a line that failed."};
  default:
    return {.detail = fmt::format("{}{}",
                                  search.outcome == Outcome::Absent ? "Not found, as it should be. "
                                                                    : "It fails. ",
                                  searched),
            .source = OutputLocation{call, trace.originalRange(range)}};
  }
}

Section describeDirective(const Analysis &analysis, size_t call, uint32_t directive) {
  const CallResult &result = analysis.results[call];
  Section section;
  if (const Search *search = searchFor(result, directive, section)) {
    section = describeSearch(*result.recovered, call, directive, *search);
    uint32_t exact = result.trace->lastSearch[directive];
    if (exact == none)
      section.detail +=
          fmt::format("{}Not reached by FileCheck, which stops at an earlier failure.",
                      section.detail.empty() ? "" : " ");
  }
  return section;
}

std::optional<Hover> hoverOnDirective(const Analysis &analysis, Position position) {
  const Document &document = *analysis.document;
  Sections sections(analysis);
  Range range;
  for (size_t call = 0; call < document.calls().size(); ++call) {
    const CheckFile &checks = document.checks(call);
    uint32_t index = checks.directiveAt(position);
    if (index == none)
      continue;
    const Directive &directive = checks.directives[index];
    const Pattern &pattern = *directive.pattern;
    auto block = std::ranges::find_if(pattern.numbers, [&](const NumericBlock &number) {
      return !number.expression.empty() &&
             directive.rangeOf(pattern.pieces[number.piece].span).touches(position);
    });
    if (block != pattern.numbers.end()) {
      range = directive.rangeOf(pattern.pieces[block->piece].span);
      sections.add(call, describeNumber(analysis, call, index, block - pattern.numbers.begin()));
    } else {
      range = directive.range();
      sections.add(call, describeDirective(analysis, call, index));
    }
  }
  std::string_view text = document.text().slice(range);
  return sections.finish(
      range, std::string(text.starts_with("[[") ? text : text.substr(0, text.find(':'))));
}

std::optional<Hover> hoverOnFlag(const Analysis &analysis, const Symbol &prefix) {
  Sections sections(analysis);
  std::string detail = fmt::format(
      "{}.", counted(prefixRanges(*analysis.document, prefix.name).size(), "directive"));
  for (const Enabler &enabler : enablersOf(*analysis.document, prefix.name))
    sections.add(enabler.call, {.detail = detail});
  return sections.finish(prefix.range, std::string(prefix.name));
}

} // namespace

std::optional<Hover> hover(const Analysis &analysis, Position position) {
  std::optional<Symbol> symbol = symbolAt(*analysis.document, position);
  std::optional<Hover> enclosing = hoverOnDirective(analysis, position);
  if (!symbol || !symbol->variable)
    return enclosing || !symbol ? enclosing : hoverOnFlag(analysis, *symbol);

  std::optional<Hover> result = hoverOnVariable(analysis, *symbol);
  if (result)
    result->links = findValueLinks(analysis, position);
  // An operand also shows what its whole expression comes to.
  bool inExpression = enclosing && enclosing->title.starts_with("[[") &&
                      enclosing->title != fmt::format("[[#{}]]", symbol->name);
  for (size_t index = 0; result && inExpression && index < enclosing->sections.size(); ++index) {
    Section &section = enclosing->sections[index];
    if (!section.value.empty()) {
      section.detail = fmt::format("The value of {}.", enclosing->title);
      result->sections.push_back(std::move(section));
    }
  }
  return result;
}

} // namespace filecheck
