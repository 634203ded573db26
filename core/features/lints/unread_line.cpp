#include "core/features/lints/unread_line.h"

#include "core/features/lints/prefixes.h"
#include "core/host/comments.h"
#include "core/text/edit_distance.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

using Confidence = UnreadLine::Confidence;

constexpr size_t longestHead = 100;
/// How far from its word a colon may be, as in `CHECK - COUNT - 10 :`.
constexpr size_t colonReach = 16;

/// A remark may quote code, even a block. No compiler ends a line of words with a full stop, or
/// draws an arrow.
bool isRemarkOnCode(std::string_view text) {
  text = trim(text);
  return containsAny(text, {"→", " `[["}) || (text.ends_with('.') && !text.ends_with("..") &&
                                              contains(text, " ") && !contains(text, "{{"));
}

bool isInString(std::string_view line, size_t column) {
  size_t end = 0;
  for (size_t quote = 0; (quote = line.find('"', end)) < column;)
    end = stringEnd(line, quote);
  return end > column;
}

/// Reads what may be a head at one column of a line.
class HeadExaminer {
public:
  HeadExaminer(std::string_view line, uint32_t column, const Prefixes &prefixes, bool beside)
      : text_(line.substr(column)), column_(column), prefixes_(prefixes), beside_(beside),
        word_(leading(text_, isPrefixCharacter)), prefix_(withoutSuffix(word_)),
        rest_(text_.substr(word_.size())) {}

  std::optional<UnreadLine> examine() {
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

  UnreadLine make(UnreadLine::Kind kind, size_t size, std::string correction = {}) const {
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

  std::optional<UnreadLine> examineRun() const {
    bool isCommand = contains(rest_, "%s") || contains(rest_, "| FileCheck");
    if (!isCommand || looksLikeProse(rest_) || (word_ != "RUN" && !rest_.starts_with(':')))
      return std::nullopt;
    std::string_view gap = leading(rest_, isBlank);
    bool hasMark = startsWithAny(rest_.substr(gap.size()), {":", ";"});
    UnreadLine unread = make(UnreadLine::Kind::BrokenRunLine,
                             word_.size() + (hasMark ? gap.size() + 1 : 0), "RUN:");
    unread.isCertain = false; // Only its author may let a command run that never has.
    return unread;
  }

  std::optional<UnreadLine> examineWithColon() const {
    std::string_view pattern = trim(rest_.substr(1));
    size_t size = headSize() + 1;
    if (prefixes_.has(prefix_)) {
      std::string right = fmt::format("{}{}:", word_, rightModifier());
      return right == text_.substr(0, size) ? make(UnreadLine::Kind::Unread, size)
                                            : make(UnreadLine::Kind::Misspelled, size, right);
    }
    if (auto mistake = findSuffixMistake(word_, prefixes_); mistake && !isRatherPrefix())
      return describe(*mistake, size);
    if (!hasSuffix() && (pattern.empty() || isRemark(word_)))
      return std::nullopt;

    UnreadLine unread = make(UnreadLine::Kind::Unread, size);
    unread.confidence = confidenceOf(pattern);
    if (unread.confidence == Confidence::Certain || isShouted())
      return unread;
    // `check: ret void` is a slip, but `arm: ` or `Case:` starts many a remark.
    auto nearest = prefixes_.nearest(word_);
    bool isSlip =
        nearest && nearest->isTypo && unread.confidence != Confidence::Prose &&
        (looksLikeCode(pattern) ? beside_ || hasBlocks(pattern) || saysCheck()
                                : equalIgnoringCase(word_, nearest->prefix) && saysCheck());
    return isSlip ? std::optional(unread) : std::nullopt;
  }

  UnreadLine describe(const SuffixMistake &mistake, size_t size) const {
    UnreadLine unread = make(
        mistake.advice.empty() ? UnreadLine::Kind::Misspelled : UnreadLine::Kind::Invented, size);
    if (!mistake.correction.empty())
      unread.correction = fmt::format("{}{}:", mistake.correction, rightModifier());
    unread.advice = mistake.advice;
    // For `-DAG-SAME`, either suffix may be the one that matters.
    unread.isCertain =
        mistake.advice.empty() ? mistake.isCertain : mistake.correction.ends_with("{LITERAL}");
    return unread;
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

  Confidence confidenceOf(std::string_view pattern) const {
    if (hasSuffix() || !modifier_.empty() || word_ == "CHECK" || word_.starts_with("CHECK-"))
      return Confidence::Certain;
    if (isRemarkOnCode(pattern))
      return Confidence::Prose;
    if (isShouted() && hasBlocks(pattern) && !contains(pattern, "expected-"))
      return Confidence::Certain;
    if (looksLikeProse(pattern))
      return Confidence::Prose;
    return beside_ ? Confidence::Likely : Confidence::Possible;
  }

  std::optional<UnreadLine> examineWithoutColon() const {
    if (auto scattered = examineScattered())
      return scattered;
    if (!prefixes_.has(prefix_))
      return std::nullopt;
    std::string right = fmt::format("{}{}:", word_, rightModifier());
    if (rest_.starts_with(';') && (hasSuffix() || !looksLikeProse(rest_.substr(1))))
      return make(UnreadLine::Kind::Colon, headSize() + 1, right);
    return isPattern(rest_) ? std::optional(make(UnreadLine::Kind::Colon, headSize(), right))
                            : std::nullopt;
  }

  /// A head with something in it that does not belong: `CHECK :`, `CHECK=LABEL:`, `CHECK NEXT:`.
  std::optional<UnreadLine> examineScattered() const {
    size_t colon = rest_.substr(0, colonReach).find(':');
    if (colon == npos || rest_.substr(colon).starts_with("::"))
      return std::nullopt;
    std::string_view between = rest_.substr(0, colon);
    size_t size = headSize() + colon + 1;
    if (skeletonOf(between).empty()) {
      bool isSlip = prefixes_.has(prefix_) && between.size() <= 4 &&
                    between.find_first_of("'\"`()[]{}+*") == npos &&
                    (hasSuffix() || saysCheck() || !looksLikeProse(text_.substr(size)));
      return isSlip ? std::optional(make(UnreadLine::Kind::Colon, size,
                                         fmt::format("{}{}:", word_, rightModifier())))
                    : std::nullopt;
    }
    std::string_view stem = word_.substr(0, word_.find_last_not_of('-') + 1);
    std::string joined = fmt::format("{}-{}", stem, skeletonOf(between));
    if (std::ranges::any_of(between, isLower) || withoutSuffix(joined) != stem ||
        !prefixes_.has(stem))
      return std::nullopt;
    return make(UnreadLine::Kind::Misspelled, size, fmt::format("{}{}:", joined, rightModifier()));
  }

  /// Whether what follows a head without a colon is a pattern, and not a sentence about it.
  bool isPattern(std::string_view text) const {
    if (trim(text).empty())
      return word_.ends_with("-EMPTY");
    if (!isBlank(text.front()))
      return hasSuffix() && startsWithAny(text, {"{{", "[[", "%", "@"});
    if (!hasSuffix() && !saysCheck() && isRemarkOnCode(text))
      return false;
    if (looksLikeCode(text))
      return hasSuffix() || saysCheck() || hasBlocks(text) ||
             (beside_ && word_.size() > 1 && !continuesSentence(text));
    if (continuesSentence(text))
      return false;
    if (hasSuffix())
      return !looksLikeProse(text) || (beside_ && !isRemarkOnCode(text));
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

std::optional<UnreadLine> examineUnreadLine(std::string_view line, const Prefixes &prefixes,
                                            bool besideDirective) {
  if (containsAny(line, {"RUN:", "DEFINE:"}))
    return UnreadLine{.kind = UnreadLine::Kind::RunLine};
  LineStart start = startOf(line);
  auto unread = HeadExaminer(line, start.column, prefixes, besideDirective).examine();
  if (unread && unread->kind == UnreadLine::Kind::BrokenRunLine)
    return unread;
  if (containsAny(line, {"-check-prefix", "| FileCheck", "FileCheck %s"}))
    return UnreadLine{.kind = UnreadLine::Kind::ParkedRunLine};
  if (unread) {
    unread->bare =
        !start.inComment && !contains(line.substr(start.column, unread->head.size()), "-");
    return unread;
  }
  std::optional<uint32_t> comment = start.inComment ? std::nullopt : trailingComment(line);
  if (!comment || contains(line, "COM:") || isInString(line, *comment))
    return std::nullopt;
  unread = HeadExaminer(line, *comment, prefixes, besideDirective).examine();
  // Remarks on code often sit between directives.
  if (unread && unread->confidence == Confidence::Likely)
    unread->confidence = Confidence::Possible;
  return unread;
}

} // namespace filecheck::lints
