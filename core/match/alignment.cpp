#include "core/match/alignment.h"

#include "core/match/tokens.h"
#include "core/regex/machine.h"
#include "core/text/blanks.h"
#include "core/text/characters.h"

#include <algorithm>
#include <array>

namespace filecheck {
namespace {

constexpr size_t maxLength = 20'000;
constexpr size_t maxWildcardEnds = 4'000'000;

// Costs. The small ones only break ties.
constexpr uint32_t perWeight = 4096;
/// Text that only the output has costs less, or a long addition would be dearer than the pattern.
constexpr uint32_t perExtraWeight = perWeight / 2;
constexpr uint32_t perDifference = 2 * perWeight;
constexpr uint32_t tieBreak = 1024;
constexpr uint32_t perEndCut = 6 * perWeight;
constexpr uint32_t perFirstWordSwap = 5 * perWeight;
constexpr uint32_t perSwallow = 24 * perWeight;
constexpr uint32_t impossible = UINT32_MAX;

/// The unit of comparison: a token of the pattern's text, or a whole block.
struct Atom {
  enum class Kind : uint8_t { Token, Value, Regex, AnyValue, Anything };

  Kind kind;
  Span span;
  uint32_t piece;
  std::string_view text;
  bool bordersWildcard = false; ///< But for blanks, it is next to one that takes any text.

  uint32_t weight() const {
    return kind == Kind::Token || kind == Kind::Value ? weightOf(text) : 1;
  }
};

std::vector<Atom> atomsOf(const Pattern &pattern, std::span<const std::string_view> expected) {
  std::vector<Atom> atoms;
  for (uint32_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece &piece = pattern.pieces[index];
    if (piece.kind == Piece::Kind::Text) {
      std::string_view text = std::string_view(pattern.text).substr(0, piece.span.end);
      for (uint32_t at = piece.span.begin; at < text.size(); at = atoms.back().span.end) {
        Span span{at, tokenEnd(text, at)};
        bool collapses = isBlank(text[at]) && !pattern.mode.strictWhitespace;
        atoms.push_back({Atom::Kind::Token, span, index, collapses ? " " : pattern.slice(span)});
      }
    } else if (piece.wildcard) {
      atoms.push_back({Atom::Kind::Regex, piece.span, index});
    } else if (piece.kind == Piece::Kind::Broken || piece.kind == Piece::Kind::Regex) {
      atoms.push_back({Atom::Kind::Anything, piece.span, index});
    } else {
      auto kind = expected[index].data() ? Atom::Kind::Value : Atom::Kind::AnyValue;
      atoms.push_back({kind, piece.span, index, expected[index]});
    }
  }
  return atoms;
}

void markBorders(const Pattern &pattern, std::vector<Atom> &atoms) {
  auto isBlankAt = [&](size_t at) {
    return atoms[at].kind == Atom::Kind::Token && isBlank(atoms[at].text[0]);
  };
  for (size_t at = 0; at < atoms.size(); ++at) {
    const Piece &piece = pattern.pieces[atoms[at].piece];
    std::string_view body = pattern.slice(piece.body);
    if (piece.kind != Piece::Kind::Regex || (body != ".*" && body != ".+") ||
        pattern.slice({0, piece.span.begin}).ends_with('%'))
      continue;
    for (int step : {-1, 1}) {
      size_t next = at + step;
      if (next < atoms.size() && isBlankAt(next))
        next += step;
      if (next < atoms.size())
        atoms[next].bordersWildcard = true;
    }
  }
}

/// The similarity if every byte of a line agreed, and every block.
double greatestSimilarity(std::span<const Atom> atoms, size_t lineSize) {
  double agreeing = static_cast<double>(lineSize), all = 0;
  for (const Atom &atom : atoms) {
    agreeing += atom.kind != Atom::Kind::Token;
    all += atom.kind == Atom::Kind::Token && isBlank(atom.text[0]) ? 0 : atom.weight();
  }
  return agreeing / std::max(1.0, all);
}

/// How deep in brackets a text is at its end, and at its shallowest.
struct Depth {
  int last = 0;
  int least = 0;
};

Depth depthOf(std::string_view text) {
  Depth depth;
  for (char c : text) {
    depth.last += (c == '(' || c == '[' || c == '<') - (c == ')' || c == ']' || c == '>');
    depth.least = std::min(depth.least, depth.last);
  }
  return depth;
}

/// Whether the last symbols of `[1 x i64] [i64 35]` agree with those of `[2 x i64]`, which goes on.
bool closesTooSoon(const Pattern &pattern, const Alignment &alignment, std::string_view output,
                   Span line) {
  if (alignment.differences.empty() ||
      trim(output.substr(alignment.match.end, line.end - alignment.match.end)).empty())
    return false;
  auto [old, found] = alignment.differences.back();
  std::string_view rest = std::string_view(pattern.text).substr(old.end);
  Depth lost = depthOf(pattern.slice(old));
  Depth kept = depthOf(output.substr(found.begin, found.size()));
  return !rest.empty() && std::ranges::none_of(rest, isWordByte) &&
         (lost.least < kept.least || lost.last != kept.last);
}

// An edit distance. A cell holds the cheapest way to use up some atoms and reach some offset, and
// there are two of each: the last move agreed, or it is inside a difference.
class Aligner {
public:
  Aligner(const Pattern &pattern, std::vector<Atom> atoms, std::string_view line,
          const AlignOptions &options)
      : pattern_(pattern), options_(options),
        wholeLine_(options.wholeLine || pattern.mode.fullLines), atoms_(std::move(atoms)),
        line_(line), width_(line.size() + 1), cells_(2 * (atoms_.size() + 1) * width_),
        tokenEnds_(width_) {
    for (uint32_t at = 0; at < line_.size(); at = tokenEnds_[at])
      tokenEnds_[at] = tokenEnd(line_, at);
  }

  std::optional<Alignment> run(uint32_t base) {
    for (uint32_t at = 0; at <= (wholeLine_ ? indentation() : line_.size()); ++at)
      cells_[indexOf(0, at, false)].cost = std::min(at, tieBreak - 1) + penaltyForEdge(at);
    for (uint32_t atom = 0; atom <= atoms_.size(); ++atom)
      for (uint32_t at = 0; at < width_ && wildcardEnds_ <= maxWildcardEnds; ++at)
        leave(atom, at);
    if (wildcardEnds_ > maxWildcardEnds)
      return std::nullopt;
    uint32_t end = bestEnd();
    return cells_[end].cost == impossible ? std::nullopt : std::optional(traceBack(end, base));
  }

private:
  struct Cell {
    uint32_t cost = impossible;
    uint32_t from = none;
  };

  uint32_t indexOf(uint32_t atom, uint32_t at, bool differing) const {
    return 2 * (atom * width_ + at) + differing;
  }
  uint32_t atomOf(uint32_t cell) const { return cell / 2 / width_; }
  uint32_t offsetOf(uint32_t cell) const { return cell / 2 % width_; }

  uint32_t indentation() const { return line_.starts_with(' ') && !pattern_.mode.strictWhitespace; }
  uint32_t penaltyForEdge(uint32_t at) const { return isTokenEdge(line_, at) ? 0 : perWeight; }

  // On a tie the later move wins, which leaves an earlier wildcard as long as it can be.
  void reach(uint32_t target, uint32_t from, uint32_t cost) {
    if (cost <= cells_[target].cost)
      cells_[target] = {cost, from};
  }

  void leave(uint32_t atom, uint32_t at) {
    uint32_t agreed = indexOf(atom, at, false);
    uint32_t differed = agreed + 1;
    uint32_t cheaper = cells_[agreed].cost <= cells_[differed].cost ? agreed : differed;
    if (cells_[cheaper].cost == impossible)
      return;
    if (atom < atoms_.size())
      for (uint32_t end : agreeingEnds(atoms_[atom], at))
        reach(indexOf(atom + 1, end, false), cheaper, cells_[cheaper].cost);

    if (at < line_.size() && tokenEnds_[at] == 0)
      return;
    // Of `nsw ` and ` nsw`, people would name the first.
    bool onBlank = at < line_.size() && isBlank(line_[at]);
    uint64_t opening = uint64_t{cells_[agreed].cost} + perDifference + onBlank;
    uint32_t from = opening < cells_[differed].cost ? agreed : differed;
    uint32_t cost = from == agreed ? opening : cells_[differed].cost;
    if (bool cuts = cutsEnd(atom, at); atom < atoms_.size() && !(cuts && options_.keepEnds))
      reach(indexOf(atom + 1, at, true), from,
            cost + atoms_[atom].weight() * perWeight + (cuts ? perEndCut : 0) +
                penaltyForSwallow(atoms_[atom]));
    if (at == line_.size())
      return;
    uint32_t end = tokenEnds_[at];
    reach(indexOf(atom, end, true), from,
          cost + weightOf(line_.substr(at, end - at)) * perExtraWeight);
    if (uint32_t rivalEnd = atom < atoms_.size() ? endOfRival(atoms_[atom], at) : at; rivalEnd > at)
      reach(indexOf(atom + 1, rivalEnd, true), from,
            cost + swapWeight(atoms_[atom], line_.substr(at, rivalEnd - at)) * perWeight -
                tieBreak + (atom == 0 && at > indentation() ? perFirstWordSwap : 0));
  }

  /// A regex has no length of its own, and should not be the cheap way to get past any word.
  static uint32_t swapWeight(const Atom &atom, std::string_view rival) {
    return atom.kind == Atom::Kind::Regex ? weightOf(rival) : atom.weight();
  }

  /// A wildcard would take the text of an atom that is dropped beside it, and hide a change.
  uint32_t penaltyForSwallow(const Atom &atom) const {
    return !atom.bordersWildcard ? 0 : options_.keepEnds ? perSwallow : perEndCut;
  }

  /// Whether dropping an atom at `at` takes an end off the pattern, where the line goes on.
  bool cutsEnd(uint32_t atom, uint32_t at) const {
    return (atom == 0 && at > indentation()) ||
           (atom + 1 == atoms_.size() && !trim(line_.substr(at)).empty());
  }

  /// The end of the output at `at` that could stand in an atom's place: a word or a value for a
  /// word, and a value for a block. Otherwise `at`.
  uint32_t endOfRival(const Atom &atom, uint32_t at) const {
    if (atom.kind != Atom::Kind::Token)
      return valueEnd(line_, at);
    if (!isWordByte(atom.text[0]))
      return at;
    if (isWordByte(line_[at]))
      return tokenEnds_[at];
    constexpr std::array sigils{'%', '@', '!', '#', '$', '-'};
    return std::ranges::count(sigils, line_[at]) > 0 ? valueEnd(line_, at) : at;
  }

  const std::vector<uint32_t> &agreeingEnds(const Atom &atom, uint32_t at) {
    ends_.clear();
    if (atom.kind == Atom::Kind::Token || atom.kind == Atom::Kind::Value) {
      std::string_view here = line_.substr(at, atom.text.size());
      // Most cells differ at once, which is not worth a call of memcmp.
      if (pattern_.mode.ignoreCase ? std::ranges::equal(here, atom.text, {}, toLower, toLower)
                                   : std::ranges::mismatch(here, atom.text).in2 == atom.text.end())
        ends_.push_back(at + here.size());
    } else if (atom.kind == Atom::Kind::Regex) {
      machine_.load(*pattern_.pieces[atom.piece].wildcard, line_, {});
      machine_.allEndsFrom(at, ends_);
      wildcardEnds_ += machine_.exhausted() ? maxWildcardEnds : 0;
      if (options_.narrowNames && capturesName(pattern_, pattern_.pieces[atom.piece]))
        std::erase_if(ends_, [last = nameEnd(line_, at)](uint32_t end) { return end > last; });
    } else {
      bool anything = atom.kind == Atom::Kind::Anything;
      for (uint32_t end = anything ? line_.size() : valueEnd(line_, at); end > at; --end)
        ends_.push_back(end);
      if (anything)
        ends_.push_back(at);
    }
    wildcardEnds_ += ends_.size();
    return ends_;
  }

  uint32_t bestEnd() const {
    uint32_t first = 0;
    if (wholeLine_)
      first = line_.size() - (line_.ends_with(' ') && !pattern_.mode.strictWhitespace);
    uint32_t best = cells_.size() - 1;
    uint64_t bestCost = impossible;
    for (uint32_t cell = indexOf(atoms_.size(), first, false); cell < cells_.size(); ++cell) {
      if (uint64_t cost = uint64_t{cells_[cell].cost} + penaltyForEdge(offsetOf(cell));
          cost <= bestCost)
        best = cell, bestCost = cost;
    }
    return best;
  }

  Alignment traceBack(uint32_t cell, uint32_t base) const {
    Alignment result{.pieces = std::vector<std::optional<Span>>(pattern_.pieces.size())};
    result.match.end = base + offsetOf(cell);
    double agreeing = 0, missing = 0, extra = 0;
    bool inDifference = false;
    for (uint32_t from = cells_[cell].from; from != none; cell = from, from = cells_[cell].from) {
      Span text{offsetOf(from), offsetOf(cell)};
      Span output{base + text.begin, base + text.end};
      const Atom *atom = atomOf(from) < atomOf(cell) ? &atoms_[atomOf(from)] : nullptr;
      bool differs = cell % 2 == 1;
      if (atom && atom->kind != Atom::Kind::Token && (!differs || !output.empty()))
        result.pieces[atom->piece] = output;
      if (atom && (atom->kind != Atom::Kind::Token || !isBlank(atom->text[0])))
        (differs ? missing : agreeing) += atom->weight();
      if (differs) {
        extra += atom ? 0 : weightOf(line_.substr(text.begin, text.size()));
        Span source{startOfAtom(atomOf(from)), startOfAtom(atomOf(cell))};
        if (!inDifference)
          result.differences.push_back({source, output});
        result.differences.back().pattern.begin = source.begin;
        result.differences.back().output.begin = output.begin;
      }
      inDifference = differs;
    }
    result.match.begin = base + offsetOf(cell);
    std::ranges::reverse(result.differences);
    if (!findEndFurtherOn(result, base))
      lengthenEnd(result, base);
    result.similarity = agreeing / std::max(1.0, agreeing + missing + extra / 2);
    return result;
  }

  // A short last word is cheap to swap, but `ret 0` against `ret noundef 0` has only gained one.
  bool findEndFurtherOn(Alignment &alignment, uint32_t base) const {
    if (alignment.differences.empty() || wholeLine_)
      return false;
    auto &[pattern, output] = alignment.differences.back();
    if (pattern.empty() || pattern.end < pattern_.text.size() ||
        !pattern_.slice({0, pattern.begin}).ends_with(' '))
      return false;
    std::string_view operand = line_.substr(0, line_.find_first_of(",;", output.begin - base));
    std::string_view last = pattern_.slice(pattern);
    size_t blank = operand.find(std::string(" ").append(last), output.begin - base);
    if (blank == npos || !isTokenEdge(line_, blank + 1 + last.size()))
      return false;
    pattern.end = pattern.begin;
    output.end = base + blank + 1;
    alignment.match.end = output.end + last.size();
    return true;
  }

  // Where the pattern's end differs, nothing holds it in place. It gets as many words as it had,
  // and closes the brackets that it opens.
  void lengthenEnd(Alignment &alignment, uint32_t base) const {
    if (alignment.differences.empty() ||
        alignment.differences.back().pattern.end < pattern_.text.size())
      return;
    auto &[pattern, output] = alignment.differences.back();
    auto blanksIn = [](std::string_view text) {
      return std::ranges::count(collapseBlanks(text), ' ');
    };
    auto wanted = blanksIn(pattern_.slice(pattern));
    while (output.end - base < line_.size() &&
           blanksIn(line_.substr(output.begin - base, output.size())) < wanted)
      output.end = base + std::min(line_.find(' ', output.end - base + 1), line_.size());
    int wantedDepth = std::max(0, depthOf(pattern_.slice(pattern)).last);
    int depth = depthOf(line_.substr(output.begin - base, output.size())).last;
    for (uint32_t at = output.end - base; at < line_.size() && depth > wantedDepth;) {
      depth += depthOf(line_.substr(at, 1)).last;
      at = tokenEnd(line_, at);
      output.end = base + at;
    }
    alignment.match.end = output.end;
  }

  uint32_t startOfAtom(uint32_t atom) const {
    return atom < atoms_.size() ? atoms_[atom].span.begin : pattern_.text.size();
  }

  const Pattern &pattern_;
  const AlignOptions &options_;
  bool wholeLine_;
  std::vector<Atom> atoms_;
  std::string_view line_;
  uint32_t width_;
  std::vector<Cell> cells_;
  std::vector<uint32_t> tokenEnds_; ///< By offset; 0 where no token starts.
  regex::Machine machine_;
  std::vector<uint32_t> ends_;
  size_t wildcardEnds_ = 0;
};

} // namespace

bool capturesName(const Pattern &pattern, const Piece &piece) {
  return piece.kind == Piece::Kind::Capture &&
         (pattern.slice(piece.body).starts_with('%') ||
          pattern.slice({0, piece.span.begin}).ends_with('%'));
}

std::optional<Alignment> align(const Pattern &pattern, std::span<const std::string_view> expected,
                               std::string_view output, Span line, const AlignOptions &options) {
  std::vector<Atom> atoms = atomsOf(pattern, expected);
  markBorders(pattern, atoms);
  if (atoms.empty() || std::max<size_t>(atoms.size(), line.size()) > maxLength ||
      (atoms.size() + 1) * (line.size() + 1) > options.maxCells ||
      greatestSimilarity(atoms, line.size()) < options.leastSimilarity)
    return std::nullopt;
  std::optional<Alignment> alignment =
      Aligner(pattern, atoms, output.substr(line.begin, line.size()), options).run(line.begin);
  if (!alignment || options.wholeLine || !closesTooSoon(pattern, *alignment, output, line))
    return alignment;
  AlignOptions toTheEnd = options;
  toTheEnd.wholeLine = true;
  return align(pattern, expected, output, {alignment->match.begin, line.end}, toTheEnd);
}

} // namespace filecheck
