// An edit distance with a row for each directive and a cell for each output line. A cell keeps the
// cheapest path that ends on its line, and each path has its own values of the variables:
//
//   CHECK:      [[A:%.*]] = load      %a = load        matches, for nothing; on this path A is %a
//                                     %b = load        `toStartInserting + toInsert`
//   CHECK-NEXT: add [[A]], 1          add nuw %a, 1    `toChange`, and more the less alike they are
//
// The path with A = %b inserts no line, but pays `toPassMatch` and has the wrong operand. Cells far
// dearer than their row's best are dropped, so a large block costs little more than its length.
#include "core/features/repair/pairing.h"

#include "core/features/repair/similarity.h"
#include "core/match/tokens.h"

#include <algorithm>
#include <cassert>

namespace filecheck::repairing {
namespace {

using Kind = Directive::Kind;
using Cost = uint32_t;

constexpr Cost impossible = UINT32_MAX / 2;
constexpr Cost toInsert = 12;         ///< For each new line within a NEXT chain,
constexpr Cost toStartInserting = 25; ///< and once for each run of them, which keeps them together.
constexpr Cost toDrop = 90;           ///< For a line that a NEXT holds in place on both sides.
constexpr Cost toDropLoose = 400;     ///< For any other, whose loss leaves output unchecked.
constexpr Cost toChange = 25;
constexpr Cost toChangeEverything = 140; ///< On top, in proportion to the text that differs.
constexpr Cost toChangeOperation = 40;   ///< On top, if the first word differs.
constexpr Cost toPassMatch = 100;   ///< FileCheck takes the first match, so it needs its own check.
constexpr Cost forUnknownValue = 3; ///< All the text agrees, but the path lacks a value for a use.

constexpr double leastTiedSimilarity = 0.45;
constexpr double slackForValues = 0.15;

constexpr size_t cellBudget = 2'000'000;
constexpr size_t leastWidth = 300;

/// A directive that a path has put on a line.
struct Node {
  uint32_t parent = 0;
  uint32_t jump = 0; ///< An ancestor, spaced so that any other is found in logarithmic time.
  uint32_t depth = 0;
  uint32_t after = 0; ///< The index of the next directive.
  uint32_t line = 0;
  uint32_t end = none; ///< Of its match, if it has one as it stands.
  uint32_t firstValue = 0;
};

struct Cell {
  Cost cost = impossible;
  uint32_t node = 0;
};

Cell &cheaper(Cell &a, Cell &b) { return a.cost <= b.cost ? a : b; }

class Pairer {
public:
  Pairer(OutputSearcher &searcher, const Environment &environment, Section section)
      : searcher_(searcher), environment_(environment), section_(section),
        directives_(searcher.checks().directives),
        first_(searcher.trace().lineOf(section.output.begin)),
        lastLine_(searcher.trace().lineOf(section.output.end)),
        width_(std::max(leastWidth, cellBudget / std::max(1U, section.directives.size()))),
        row_{{0, 0}}, nodes_{{.line = first_, .end = section.output.begin}} {}

  std::vector<uint32_t> run(const std::stop_token &stop) {
    for (uint32_t index = section_.directives.begin, end = 0;
         index < section_.directives.end && !stop.stop_requested(); index = end) {
      Kind kind = directives_[index].kind;
      for (end = index + 1; kind == Kind::Dag && section_.is(end, Kind::Dag);)
        ++end;
      if (kind == Kind::Not)
        continue;
      next_.assign(lastLineFor(end - 1) + 1 - first_, {});
      if (kind == Kind::Dag)
        addGroup({index, end});
      else
        addOrdered(index);
      finishRow({index, end});
    }
    std::vector<uint32_t> lines(section_.directives.size(), none);
    for (uint32_t node = std::ranges::min(row_, {}, &Cell::cost).node; node != 0;
         node = nodes_[node].parent)
      lines[nodes_[node].after - 1 - section_.directives.begin] = nodes_[node].line;
    return lines;
  }

private:
  Span spanOf(uint32_t line) const { return searcher_.line(line, section_.output); }

  uint32_t tracedLine(uint32_t index) const {
    const Search *place = placeOf(searcher_.trace(), index);
    return place ? searcher_.trace().lineOf(place->match.end) : 0;
  }

  uint32_t lastLineFor(uint32_t index) const {
    uint32_t from = first_ + row_.size() - 1;
    uint32_t traced = section_.isTied(index) ? 0 : tracedLine(index);
    return std::min<size_t>(lastLine_, std::max(from, traced) + width_);
  }

  /// Fills a directive's row. A path gets to a cell by dropping the directive, by putting it after
  /// the match that the path already has on that line, or by coming down from a line above.
  void addOrdered(uint32_t index) {
    Similarity similarity(*directives_[index].pattern);
    bool tied = section_.isTied(index);
    bool isSame = section_.is(index, Kind::Same);
    bool startsChain = !tied && section_.isTied(index + 1);
    Cost drop = tied && section_.isTied(index + 1) ? toDrop : toDropLoose;
    Cell justAbove, furtherAbove; // The best paths that end there, with the lines skipped since.
    for (uint32_t at = 0; at < next_.size(); ++at) {
      Span line = spanOf(first_ + at);
      Cell here = at < row_.size() ? row_[at] : Cell();
      offer(at, {here.cost + drop, here.node});

      const Node &last = nodes_[here.node];
      bool endsOnLine = last.line == first_ + at && last.end != none;
      bool mayShareLine = here.cost < impossible && (isSame || (!tied && endsOnLine));
      Span rest{endsOnLine ? last.end : line.begin, line.end};
      if (mayShareLine && pair(index, similarity, here, at, rest))
        here.cost += toPassMatch;
      if (isSame)
        continue;

      Cell &from = cheaper(furtherAbove, justAbove);
      if (from.cost < cutoff_ && pair(index, similarity, from, at, line) && !tied)
        from.cost += toPassMatch;
      if (startsChain) // Without its first line, a chain may start anywhere.
        offer(at, {from.cost + drop, from.node});

      // Only a tied directive pays for the lines that it skips, as each of them needs a check.
      justAbove.cost += tied ? toStartInserting : 0;
      furtherAbove = cheaper(furtherAbove, justAbove);
      furtherAbove.cost += tied ? toInsert : 0;
      justAbove = here;
    }
  }

  /// Returns whether the directive matches in `span` as it stands.
  bool pair(uint32_t index, const Similarity &similarity, Cell from, uint32_t at, Span span) {
    const Directive &directive = directives_[index];
    const Pattern &pattern = *directive.pattern;
    std::string_view text = searcher_.slice(span);
    Node node{.after = index + 1, .line = first_ + at};
    if (directive.kind == Kind::Empty) {
      if (searcher_.line(node.line).empty())
        extend(at, from, 0, node, {});
      return false;
    }
    double least = directive.isTiedToLine() ? leastTiedSimilarity : leastFreeSimilarity;
    double ofText = similarity.ofText(text, least - slackForValues);
    if (ofText == 0 || (from.cost >= next_[at].cost && directive.isTiedToLine()))
      return false;

    std::vector<std::string_view> values(pattern.mentions.size());
    bool known = true;
    for (size_t use = 0; use < values.size(); ++use) {
      if (pattern.mentions[use].role == Mention::Role::Use) {
        values[use] = valueOf(pattern.mentions[use].variable, from.node);
        known &= values[use].data() != nullptr;
      }
    }
    if (auto hit =
            ofText == 1 && known ? searcher_.search(directive, span, values) : std::nullopt) {
      node.end = hit->match.end;
      extend(at, from, 0, node, hit->values);
      return true;
    }
    double alike = similarity.withValues(ofText, text, values);
    if (alike >= least) {
      Cost change = alike == 1 && !known
                        ? forUnknownValue
                        : toChange + static_cast<Cost>((1 - alike) * toChangeEverything);
      change += similarity.hasFirstWord(text) ? 0 : toChangeOperation;
      extend(at, from, change, node, guessDefinitions(pattern, text));
    }
    return false;
  }

  /// In `[[X:%.*]] = ...`, `X` is the line's first value, whatever else has changed.
  static std::vector<std::string_view> guessDefinitions(const Pattern &pattern,
                                                        std::string_view text) {
    std::vector<std::string_view> values(pattern.mentions.size());
    if (values.empty() || !pattern.mentions.front().defines())
      return values;
    Span block = pattern.pieces[pattern.mentions.front().piece].span;
    std::string_view lead = pattern.slice({0, block.begin});
    text = trim(text);
    uint32_t end = nameEnd(text, 0);
    if (text.starts_with(lead) && lead.size() < end && text.substr(end).starts_with(" =") &&
        trim(std::string_view(pattern.text).substr(block.end)).starts_with('='))
      values.front() = text.substr(lead.size(), end - lead.size());
    return values;
  }

  // Each DAG takes the first of the lines that are most like it, and the group ends at the
  // furthest. That can be too soon, as two may take one line, but never too late.
  void addGroup(DirectiveSpan group) {
    std::vector<Cost> costs(row_.size());
    std::vector<uint32_t> ends(row_.size());
    for (uint32_t index = group.begin; index < group.end; ++index) {
      Similarity similarity(*directives_[index].pattern);
      double best = 0;
      for (uint32_t at = next_.size(), bestAt = 0; at-- > 0;) {
        if (double alike = similarity.ofText(searcher_.slice(spanOf(first_ + at)),
                                             std::max(best - 1e-9, leastFreeSimilarity));
            alike > 0)
          best = alike, bestAt = at;
        if (at < row_.size()) {
          costs[at] += best == 0 ? toDropLoose : static_cast<Cost>((1 - best) * toChangeEverything);
          ends[at] = std::max({ends[at], at, bestAt});
        }
      }
    }
    for (uint32_t at = 0; at < row_.size(); ++at)
      offer(ends[at], {row_[at].cost + costs[at], row_[at].node});
  }

  void offer(uint32_t at, Cell cell) {
    if (cell.cost < next_[at].cost)
      next_[at] = cell;
  }

  void extend(uint32_t at, Cell from, Cost cost, Node node,
              std::span<const std::string_view> values) {
    if (from.cost + cost >= next_[at].cost)
      return;
    const Node &parent = nodes_[from.node];
    const Node &jump = nodes_[parent.jump];
    node.parent = from.node;
    node.depth = parent.depth + 1;
    node.jump =
        parent.depth - jump.depth == jump.depth - nodes_[jump.jump].depth ? jump.jump : from.node;
    node.firstValue = values_.size();
    values_.insert(values_.end(), values.begin(), values.end());
    next_[at] = {from.cost + cost, static_cast<uint32_t>(nodes_.size())};
    nodes_.push_back(node);
  }

  void finishRow(DirectiveSpan directives) {
    auto best = std::ranges::min_element(next_, {}, &Cell::cost);
    cutoff_ = best->cost + std::min<size_t>(width_ * toInsert, impossible / 2);
    // Where lines are free to skip, no cost ends a row, and it would grow to the whole output.
    uint32_t lead =
        std::max<uint32_t>(first_ + (best - next_.begin()), tracedLine(directives.end - 1));
    next_.resize(std::min(next_.size(), lead - first_ + 1 + width_));
    auto isAlive = [&](const Cell &cell) { return cell.cost < std::min(cutoff_, impossible); };
    auto begin = std::ranges::find_if(next_, isAlive);
    assert(begin != next_.end() && "a path can always drop a directive");
    first_ += begin - next_.begin();
    row_.assign(begin, std::find_if(next_.rbegin(), next_.rend(), isAlive).base());
    for (uint32_t index = directives.begin; index < directives.end; ++index)
      for (uint32_t at = 0; const Mention &mention : directives_[index].pattern->mentions)
        if (++at; mention.defines())
          definers_[mention.variable] = {index, at - 1};
  }

  std::string_view valueOf(VariableId variable, uint32_t node) const {
    auto definer = definers_.find(variable);
    if (definer == definers_.end())
      return environment_[variable].value;
    auto [index, mention] = definer->second;
    if (directives_[index].kind == Kind::Dag) {
      const Search *place = placeOf(searcher_.trace(), index);
      return place ? searcher_.trace().valuesOf(*place)[mention] : std::string_view();
    }
    while (nodes_[node].after > index + 1)
      node = nodes_[nodes_[node].jump].after > index ? nodes_[node].jump : nodes_[node].parent;
    return nodes_[node].after == index + 1 ? values_[nodes_[node].firstValue + mention]
                                           : std::string_view();
  }

  OutputSearcher &searcher_;
  const Environment &environment_;
  Section section_;
  const std::vector<Directive> &directives_;
  uint32_t first_; ///< The output line of the rows' first cell.
  uint32_t lastLine_;
  size_t width_;
  Cost cutoff_ = impossible;
  std::vector<Cell> row_;
  std::vector<Cell> next_;
  std::vector<Node> nodes_;
  std::vector<std::string_view> values_;
  /// The directive and the mention that last defined a variable.
  std::unordered_map<VariableId, std::pair<uint32_t, uint32_t>> definers_;
};

} // namespace

std::vector<uint32_t> pairWithLines(OutputSearcher &searcher, const Environment &environment,
                                    Section section, const std::stop_token &stop) {
  return Pairer(searcher, environment, section).run(stop);
}

} // namespace filecheck::repairing
