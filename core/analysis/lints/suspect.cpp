#include "core/analysis/lints/suspect.h"

#include "core/analysis/lints/comments.h"
#include "core/analysis/lints/suffixes.h"
#include "core/analysis/lints/words.h"
#include "core/analysis/spelling.h"
#include "core/text/concat.h"

namespace filecheck::lints {
namespace {

using Likeness = Suspect::Likeness;

constexpr size_t longestHead = 100;
/// How far from its word a colon may be, as in `CHECK - COUNT - 10 :`.
constexpr size_t colonReach = 16;

/// Reads what may be a head at one column of a line.
class HeadExaminer {
public:
  HeadExaminer(std::string_view line, uint32_t column, const Prefixes &prefixes, bool beside)
      : text_(line.substr(column)), column_(column), prefixes_(prefixes), beside_(beside),
        word_(leading(text_, isPrefixCharacter)), prefix_(withoutSuffix(word_)),
        rest_(text_.substr(word_.size())) {}

  std::optional<Suspect> examine() {
    if (word_.empty() || word_.size() > longestHead)
      return std::nullopt;
    if (equalIgnoringCase(word_, "RUN"))
      return examineRun();
    readModifier();
    if (rest_.starts_with("::"))
      return std::nullopt;
    return rest_.starts_with(':') ? examineWithColon() : examineWithoutColon();
  }

private:
  bool hasSuffix() const { return prefix_.size() < word_.size(); }
  size_t headSize() const { return text_.size() - rest_.size(); }
  std::string_view rightModifier() const { return modifier_.empty() ? "" : "{LITERAL}"; }

  Suspect make(Suspect::Kind kind, size_t size, std::string correction = {}) const {
    return {.kind = kind,
            .head = {column_, static_cast<uint32_t>(column_ + size)},
            .prefixSize = static_cast<uint32_t>(prefix_.size()),
            .correction = std::move(correction)};
  }

  /// `{LITERAL}`, however it is spelled or bracketed.
  void readModifier() {
    if (!startsWithAny(rest_, {"{", "(", "[", "-{"}))
      return;
    size_t close = rest_.substr(0, colonReach).find_first_of("})]");
    if (close == npos)
      return;
    close = std::min(rest_.find_first_not_of("})]", close), rest_.size());
    if (editDistance(skeletonOf(rest_.substr(0, close)), "LITERAL", 2) > 2)
      return;
    modifier_ = rest_.substr(0, close);
    rest_.remove_prefix(close);
    if (word_.ends_with('-')) {
      word_.remove_suffix(1);
      prefix_ = withoutSuffix(word_);
    }
  }

  std::optional<Suspect> examineRun() const {
    bool isCommand = contains(rest_, "%s") || contains(rest_, "| FileCheck");
    if (!isCommand || looksLikeProse(rest_) || (word_ != "RUN" && !rest_.starts_with(':')))
      return std::nullopt;
    std::string_view gap = leading(rest_, isBlank);
    bool hasMark = startsWithAny(rest_.substr(gap.size()), {":", ";"});
    return make(Suspect::Kind::BrokenRunLine, word_.size() + (hasMark ? gap.size() + 1 : 0),
                "RUN:");
  }

  std::optional<Suspect> examineWithColon() const {
    std::string_view pattern = trim(rest_.substr(1));
    size_t size = headSize() + 1;
    if (prefixes_.has(prefix_)) {
      std::string right = concat(word_, rightModifier(), ':');
      return right == text_.substr(0, size) ? make(Suspect::Kind::Unread, size)
                                            : make(Suspect::Kind::Misspelled, size, right);
    }
    if (auto mistake = findSuffixMistake(word_, prefixes_); mistake && !isRatherPrefix())
      return describe(*mistake, size);
    if (!hasSuffix() && (pattern.empty() || isRemark(word_)))
      return std::nullopt;

    Suspect suspect = make(Suspect::Kind::Unread, size);
    suspect.likeness = likenessOf(pattern);
    if (suspect.likeness == Likeness::Certain || isShouted())
      return suspect;
    // `check: ret void` is a slip, but `arm: ` or `Case:` starts many a remark.
    auto nearest = prefixes_.nearest(word_);
    bool isSlip =
        nearest && nearest->isTypo && suspect.likeness != Likeness::Prose &&
        (looksLikeCode(pattern) ? beside_ || hasBlocks(pattern) || saysCheck()
                                : equalIgnoringCase(word_, nearest->prefix) && saysCheck());
    return isSlip ? std::optional(suspect) : std::nullopt;
  }

  Suspect describe(const SuffixMistake &mistake, size_t size) const {
    Suspect suspect =
        make(mistake.advice.empty() ? Suspect::Kind::Misspelled : Suspect::Kind::Invented, size);
    if (!mistake.correction.empty())
      suspect.correction = concat(mistake.correction, rightModifier(), ':');
    suspect.advice = mistake.advice;
    return suspect;
  }

  /// `CHECK-NO` beside `CHECK-N0`, or `CHECK-NEXT-FIXME`.
  bool isRatherPrefix() const {
    auto nearest = hasSuffix() ? std::nullopt : prefixes_.nearest(word_);
    return (nearest && skeletonOf(nearest->prefix) == skeletonOf(word_)) ||
           prefixes_.isSwitchedOff(prefix_);
  }

  bool saysCheck() const { return containsIgnoringCase(prefix_, "CHECK"); }
  bool isShouted() const {
    return std::ranges::count_if(word_, isUpper) > std::ranges::count_if(word_, isLower);
  }

  Likeness likenessOf(std::string_view pattern) const {
    if (hasSuffix() || !modifier_.empty() || word_ == "CHECK" || word_.starts_with("CHECK-") ||
        (isShouted() && hasBlocks(pattern) && !contains(pattern, "expected-")))
      return Likeness::Certain;
    if (looksLikeProse(pattern))
      return Likeness::Prose;
    return beside_ ? Likeness::Likely : Likeness::Possible;
  }

  std::optional<Suspect> examineWithoutColon() const {
    if (auto scattered = examineScattered())
      return scattered;
    if (!prefixes_.has(prefix_))
      return std::nullopt;
    std::string right = concat(word_, rightModifier(), ':');
    if (rest_.starts_with(';') && (hasSuffix() || !looksLikeProse(rest_.substr(1))))
      return make(Suspect::Kind::Colon, headSize() + 1, right);
    return isPattern(rest_) ? std::optional(make(Suspect::Kind::Colon, headSize(), right))
                            : std::nullopt;
  }

  /// A head with something in it that does not belong: `CHECK :`, `CHECK=LABEL:`, `CHECK NEXT:`.
  std::optional<Suspect> examineScattered() const {
    size_t colon = rest_.substr(0, colonReach).find(':');
    if (colon == npos || rest_.substr(colon).starts_with("::"))
      return std::nullopt;
    std::string_view between = rest_.substr(0, colon);
    size_t size = headSize() + colon + 1;
    if (skeletonOf(between).empty()) {
      bool isSlip = prefixes_.has(prefix_) && between.size() <= 4 &&
                    between.find_first_of("'\"`()[]{}+*") == npos &&
                    (hasSuffix() || saysCheck() || !looksLikeProse(text_.substr(size)));
      return isSlip ? std::optional(
                          make(Suspect::Kind::Colon, size, concat(word_, rightModifier(), ':')))
                    : std::nullopt;
    }
    std::string_view stem = word_.substr(0, word_.find_last_not_of('-') + 1);
    std::string joined = concat(stem, '-', skeletonOf(between));
    if (std::ranges::any_of(between, isLower) || withoutSuffix(joined) != stem ||
        !prefixes_.has(stem))
      return std::nullopt;
    return make(Suspect::Kind::Misspelled, size, concat(joined, rightModifier(), ':'));
  }

  /// Whether what follows a head without a colon is a pattern, and not a sentence about it.
  bool isPattern(std::string_view text) const {
    if (trim(text).empty())
      return word_.ends_with("-EMPTY");
    if (!isBlank(text.front()))
      return hasSuffix() && startsWithAny(text, {"{{", "[[", "%", "@"});
    if (looksLikeCode(text))
      return hasSuffix() || saysCheck() || hasBlocks(text) ||
             (beside_ && word_.size() > 1 && !continuesSentence(text));
    if (continuesSentence(text))
      return false;
    if (hasSuffix())
      return beside_ || !looksLikeProse(text);
    // A prefix such as `ARM` is also a word that starts headings.
    bool isOneWord = trim(text).find_first_of(" \t") == npos;
    return word_.starts_with("CHECK") && (beside_ || isOneWord) && !looksLikeProse(text);
  }

  std::string_view text_;
  uint32_t column_;
  const Prefixes &prefixes_;
  bool beside_;
  std::string_view word_;
  std::string_view prefix_;
  std::string_view modifier_;
  std::string_view rest_;
};

} // namespace

std::optional<Suspect> examineUnreadLine(std::string_view line, const Prefixes &prefixes,
                                         bool besideDirective) {
  if (containsAny(line, {"RUN:", "DEFINE:"}))
    return Suspect{.kind = Suspect::Kind::RunLine};
  LineStart start = startOf(line);
  auto suspect = HeadExaminer(line, start.column, prefixes, besideDirective).examine();
  if (suspect && suspect->kind == Suspect::Kind::BrokenRunLine)
    return suspect;
  if (containsAny(line, {"-check-prefix", "| FileCheck", "FileCheck %s"}))
    return Suspect{.kind = Suspect::Kind::ParkedRunLine};
  if (suspect) {
    suspect->bare =
        !start.inComment && !contains(line.substr(start.column, suspect->head.size()), "-");
    return suspect;
  }
  std::optional<uint32_t> comment = start.inComment ? std::nullopt : trailingComment(line);
  if (!comment || contains(line, "COM:"))
    return std::nullopt;
  suspect = HeadExaminer(line, *comment, prefixes, besideDirective).examine();
  // Remarks on code often sit between directives.
  if (suspect && suspect->likeness == Likeness::Likely)
    suspect->likeness = Likeness::Possible;
  return suspect;
}

} // namespace filecheck::lints
