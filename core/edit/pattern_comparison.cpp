// A diff of two patterns' words, in which a variable is compared by its definition:
//
//   [[TMP1:%.*]] = add     i32 [[TMP0]], 4
//   [[TMP2:%.*]] = add nuw i32 [[TMP1]], 8
//
// has three causes if the new TMP1 is defined where the old TMP0 was: "variables have other names",
// "`nuw` is new", and "`4` became `8` in `add`".
#include "core/edit/pattern_comparison.h"

#include "core/model/wording.h"
#include "core/text/characters.h"
#include "core/text/diff.h"
#include "core/text/sorted.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

using WordRun = std::span<const PatternWord>;

/// With more differences than this, a line has little to do with the old one.
constexpr size_t maxDifferences = 2;

/// What two names share if one can be the other renumbered: `%`, `!`, `#map` or `.LBB_`. Empty for
/// a word that is no such name.
std::string familyOf(std::string_view name) {
  if (name.size() > 1 && (name[0] == '%' || name[0] == '^'))
    return {name[0]};
  std::string family(name);
  std::erase_if(family, isDigit);
  bool isSerial = family == "!" || family == "#" || family == "@" || family.starts_with(".L") ||
                  (family.starts_with('#') && isLetter(name[1])) ||
                  (family.starts_with('@') && family.ends_with('.'));
  return isSerial && family != name ? family : "";
}

/// Whether `after` is `before` with a `.*` or `.+` that stops at certain characters.
bool isTightened(std::string_view before, std::string_view after) {
  size_t run = std::min(before.find(".*"), before.find(".+"));
  if (run == npos || !after.starts_with(before.substr(0, run)) ||
      !after.ends_with(before.substr(run + 2)) || after.size() <= before.size())
    return false;
  std::string_view regex = after.substr(run, after.size() - before.size() + 2);
  return regex.starts_with("[^") && (regex.ends_with("]+") || regex.ends_with("]*"));
}

/// `[[X:%.*]]` and `[[X]]`, or `%[[X:.*]]` and `%[[X]]`.
bool isCaptureAndUse(const PatternWord &capture, const PatternWord &use) {
  return capture.mentions.size() == 1 && use.shape.ends_with("[[]]") &&
         capture.shape.starts_with(use.shape.substr(0, use.shape.size() - 2) + ':');
}

int depthChangeOf(const PatternWord &word) {
  return word.isSeparator()
             ? (word.shape.find_first_of("([{<") == 0) - (word.shape.find_first_of(")]}>") == 0)
             : 0;
}

int depthAfter(WordRun words) {
  int depth = 0;
  for (const PatternWord &word : words)
    depth += depthChangeOf(word);
  return depth;
}

/// Whether new words leave the meaning of those around them alone. `8(%rdi)`, `<4 x i32>` and
/// `not allowed` do not.
bool standApart(const Pattern &pattern, WordRun words) {
  int depth = 0;
  for (const PatternWord &word : words) {
    depth += depthChangeOf(word);
    if (depth < 0 || word.shape == "{{.*}}" || word.shape == "{{.+}}" || word.shape == "not" ||
        word.shape == "no")
      return false;
  }
  auto isBlankOrEnd = [&](uint32_t at) {
    return at >= pattern.text.size() || isBlank(pattern.text[at]);
  };
  bool opensApart = words.front().shape == "," || isBlankOrEnd(words.front().span.begin - 1);
  uint32_t end = words.back().span.end;
  bool endsItem = !isBlankOrEnd(end) && std::string_view(",)]}>").find(pattern.text[end]) != npos;
  return depth == 0 && (isBlankOrEnd(end) || (opensApart && endsItem));
}

} // namespace

EditCause usesAnotherValue(std::string_view operation) {
  return {EditClass::Changed, fmt::format("an operand of {} is another value", operation)};
}

EditCause lineIsGone(const Pattern &pattern) {
  return {EditClass::Changed, fmt::format("{} is gone", describeLine(pattern))};
}

class PatternComparer::Comparison {
public:
  Comparison(PatternComparer &owner, const Pattern &before, const Pattern &after,
             std::string_view operation, uint32_t line)
      : owner_(owner), old_{before, owner.before_}, new_{after, owner.after_},
        operation_(operation), line_(line) {}

  PatternChange run() && {
    std::vector<std::string> oldKeys = old_.keys(), newKeys = new_.keys();
    std::vector<DiffStep> steps = diff(oldKeys, newKeys, [&](uint32_t i, uint32_t j) {
      // Where a value and a constant have changed places, the value is what stays.
      bool isValue = old_.words[i].hasBlock || oldKeys[i].find_first_of("%@") == 0;
      return oldKeys[i] == newKeys[j] ? 6 + 3 * isValue : correspond(i, j) ? 3 : 0;
    });
    steps.push_back({static_cast<uint32_t>(oldKeys.size()), static_cast<uint32_t>(newKeys.size())});
    DiffStep from{0, 0};
    for (const DiffStep &step : steps) {
      if (!step.isPair())
        continue;
      addGap(from, step);
      if (&step != &steps.back())
        addPair(step.before, step.after);
      from = {step.before + 1, step.after + 1};
    }
    describeGaps();

    std::ranges::sort(oldKeys), std::ranges::sort(newKeys);
    if (oldKeys == newKeys && classOf(change_.causes) == EditClass::Changed)
      change_.causes = {
          {EditClass::Changed, fmt::format("operands of {} are swapped", operation_)}};
    if (change_.causes.empty() && gaps_.empty() && old_.spacing() != new_.spacing())
      note(EditClass::Changed, "the blanks between words have changed");
    return std::move(change_);
  }

private:
  struct Side {
    std::string_view nameOf(uint32_t mention) const {
      return pattern.nameOf(pattern.mentions[mention]);
    }
    /// Equal on both sides for uses that mean the same.
    std::string meaningOf(uint32_t mention) const {
      uint32_t pair = definitions[nameOf(mention)].pair;
      return pair == none ? std::string(nameOf(mention)) : fmt::to_string(pair);
    }
    std::vector<std::string> keys() const {
      std::vector<std::string> keys;
      for (const PatternWord &word : words) {
        keys.push_back(word.shape);
        for (uint32_t mention : word.mentions)
          keys.back() += pattern.mentions[mention].role == Mention::Role::Use
                             ? meaningOf(mention)
                             : std::string(nameOf(mention));
      }
      return keys;
    }
    /// The name that a word spells out. A block's label lacks the `%` of its uses.
    std::string literalName(uint32_t at) const {
      bool isLabel = at == 0 && words.size() == 2 && words[1].shape == ":";
      const std::string &text = words[at].shape;
      return words[at].hasBlock ? "" : isLabel && isAlphanumeric(text[0]) ? '%' + text : text;
    }
    std::vector<bool> spacing() const {
      std::vector<bool> blanks;
      for (size_t at = 1; at < words.size(); ++at)
        blanks.push_back(words[at - 1].span.end < words[at].span.begin);
      return blanks;
    }

    const Pattern &pattern;
    Definitions &definitions;
    std::vector<PatternWord> words = wordsOf(pattern);
  };

  /// Words that only one side has, between two pairs.
  struct Gap {
    WordRun gone;
    WordRun added;

    int depth() const { return depthAfter(added) - depthAfter(gone); }
  };

  void note(EditClass kind, std::string summary) {
    appendIfNew(change_.causes, {kind, std::move(summary)});
  }

  bool correspond(uint32_t i, uint32_t j) const {
    const PatternWord &a = old_.words[i], &b = new_.words[j];
    if (a.hasBlock || b.hasBlock)
      return a.shape == b.shape || isTightened(a.shape, b.shape) || isCaptureAndUse(a, b) ||
             isCaptureAndUse(b, a);
    std::string family = familyOf(old_.literalName(i));
    return !family.empty() && family == familyOf(new_.literalName(j));
  }

  void addPair(uint32_t i, uint32_t j) {
    const PatternWord &a = old_.words[i], &b = new_.words[j];
    if (std::string name = old_.literalName(i); !familyOf(name).empty()) {
      bool defines = i == 0 && old_.words.size() > 1 &&
                     (old_.words[1].shape == "=" || old_.words[1].shape == ":");
      change_.names.push_back({std::move(name), new_.literalName(j), defines});
    }
    // What a wildcard gives back, the next check may take in place of text that is gone.
    if (isTightened(a.shape, b.shape) && a.mentions.empty())
      note(EditClass::Changed, "a wildcard has to stop sooner");
    else if (isTightened(a.shape, b.shape))
      note(EditClass::Added, "a capture has to stop sooner");
    for (size_t at = 0; at < std::min(a.mentions.size(), b.mentions.size()); ++at)
      addMentions(a.mentions[at], b.mentions[at]);
  }

  void addMentions(uint32_t before, uint32_t after) {
    Definition &was = old_.definitions[old_.nameOf(before)];
    Definition &is = new_.definitions[new_.nameOf(after)];
    bool defined = old_.pattern.mentions[before].defines();
    bool defines = new_.pattern.mentions[after].defines();
    if (!defined && !defines && old_.meaningOf(before) != new_.meaningOf(after)) {
      change_.rebinder = is.line;
      return appendIfNew(change_.causes, usesAnotherValue(operation_));
    }
    if (defined && !defines && is.pair != none) {
      was = is;
      return appendIfNew(change_.causes, usesAnotherValue(operation_));
    }
    if (defined != defines)
      note(defines ? EditClass::Changed : EditClass::Added,
           fmt::format("a value first appears on {} line", defines ? "a later" : "an earlier"));
    if (old_.nameOf(before) != new_.nameOf(after))
      note(EditClass::Renamed, "variables have other names");
    if (defined || defines)
      was = is = {owner_.pairs_++, defines ? line_ : is.line};
  }

  void addGap(DiffStep from, DiffStep to) {
    Gap gap{WordRun(old_.words).subspan(from.before, to.before - from.before),
            WordRun(new_.words).subspan(from.after, to.after - from.after)};
    for (auto [side, words] : {std::pair(&old_, gap.gone), {&new_, gap.added}})
      for (const PatternWord &word : words)
        for (uint32_t mention : word.mentions)
          if (side->pattern.mentions[mention].defines())
            side->definitions[side->nameOf(mention)] = {none, line_};
    if (gap.gone.empty() && gap.added.empty())
      return;
    // `[3 x i32]` became `i32` is one difference, although `i32` stays.
    if (!gaps_.empty() && gaps_.back().depth() != 0 && gaps_.back().depth() == -gap.depth())
      gaps_.back() = {{gaps_.back().gone.data(), std::to_address(gap.gone.end())},
                      {gaps_.back().added.data(), std::to_address(gap.added.end())}};
    else
      gaps_.push_back(gap);
  }

  void describeGaps() {
    std::vector<EditCause> causes;
    for (const Gap &gap : gaps_)
      appendIfNew(causes, causeOf(gap));
    auto changes = std::ranges::count(causes, EditClass::Changed, &EditCause::kind);
    std::string was = changes > 0 ? operationOf(old_.pattern) : "";
    std::string is = changes > 0 ? operationOf(new_.pattern) : "";
    if (was != is)
      change_.causes = {{EditClass::Changed, fmt::format("{} became {}", was, is)}};
    else if (static_cast<size_t>(changes) > maxDifferences)
      change_.causes = {{EditClass::Changed, fmt::format("much has changed in {}", operation_)}};
    else
      change_.causes.insert(change_.causes.end(), causes.begin(), causes.end());
  }

  EditCause causeOf(const Gap &gap) const {
    std::string gone = withoutNames(old_.pattern, gap.gone);
    std::string added = withoutNames(new_.pattern, gap.added);
    if (gap.gone.empty() && standApart(new_.pattern, gap.added))
      return {EditClass::Added, fmt::format("{} is new", quote(added))};
    if (gap.gone.empty())
      return {EditClass::Changed, fmt::format("{} is new in {}", quote(added), operation_)};
    if (gap.added.empty())
      return {EditClass::Changed, fmt::format("{} is gone from {}", quote(gone), operation_)};
    if (gone == added) {
      // Only numbers differ. They are the difference, unless they count lines and columns.
      const PatternWord *label = gap.gone.data();
      while (label > old_.words.data() && (label == gap.gone.data() || label->isSeparator()))
        --label;
      if (label->shape == "line" || label->shape == "col" || label->shape == "column")
        return {EditClass::Changed, "a line or column number has changed"};
      gone = withoutNames(old_.pattern, gap.gone, true);
      added = withoutNames(new_.pattern, gap.added, true);
    }
    if (gone == added)
      return usesAnotherValue(operation_);
    return {EditClass::Changed,
            fmt::format("{} became {} in {}", quote(gone), quote(added), operation_)};
  }

  PatternComparer &owner_;
  Side old_;
  Side new_;
  std::string_view operation_;
  uint32_t line_;
  std::vector<Gap> gaps_;
  PatternChange change_;
};

PatternChange PatternComparer::compare(const Pattern &before, const Pattern &after,
                                       std::string_view operation, uint32_t line) {
  return Comparison(*this, before, after, operation, line).run();
}

void PatternComparer::drop(const Pattern &pattern) {
  for (const Mention &mention : pattern.mentions)
    if (mention.defines())
      before_[pattern.nameOf(mention)] = {};
}

void PatternComparer::add(const Pattern &pattern, uint32_t line) {
  for (const Mention &mention : pattern.mentions)
    if (mention.defines())
      after_[pattern.nameOf(mention)] = {none, line};
}

} // namespace filecheck
