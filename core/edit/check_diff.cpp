#include "core/edit/check_diff.h"

#include "core/edit/pattern_words.h"
#include "core/edit/revision.h"
#include "core/syntax/check_file.h"
#include "core/text/characters.h"

#include <algorithm>
#include <fmt/format.h>
#include <numeric>

namespace filecheck {
namespace {

/// A directive's words in sorted order, each as a number that ignores the names of values.
class WordBags {
public:
  explicit WordBags(const CheckFile &checks) : checks_(checks), bags_(checks.directives.size()) {}

  const std::vector<size_t> &operator[](uint32_t index) {
    std::vector<size_t> &bag = bags_[index];
    if (bag.empty()) {
      for (const PatternWord &word : wordsOf(checks_.pattern(index)))
        if (!word.isSeparator())
          bag.push_back(std::hash<std::string>()(word.shape.starts_with('%') ? "%" : word.shape));
      std::ranges::sort(bag);
    }
    return bag;
  }

private:
  const CheckFile &checks_;
  std::vector<std::vector<size_t>> bags_;
};

int percentShared(const std::vector<size_t> &a, const std::vector<size_t> &b) {
  size_t shared = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    size_t left = a[i], right = b[j];
    shared += left == right, i += left <= right, j += right <= left;
  }
  return a.empty() && b.empty() ? 100 : static_cast<int>(200 * shared / (a.size() + b.size()));
}

/// A directive can become only one of its own sort.
Directive::Kind sortOf(const Directive &directive) {
  return directive.isTiedToLine() ? Directive::Kind::Plain : directive.kind;
}

/// The lines of a document that are neither directives nor only blanks and comment marks.
struct Code {
  explicit Code(const Document &document) : stretches(document.text().lineCount()) {
    std::vector<bool> isCheck(stretches.size());
    for (size_t call = 0; call < document.calls().size(); ++call)
      for (const Directive &directive : document.checks(call).directives)
        isCheck[directive.line] = true;
    for (uint32_t line = 0; line < isCheck.size(); ++line)
      if (std::string_view text = document.text().line(line);
          !isCheck[line] && std::ranges::any_of(text, isAlphanumeric))
        lines.push_back(line), texts.emplace_back(text);
  }

  std::vector<uint32_t> lines;
  std::vector<std::string> texts;
  /// By line, how many lines of code before it both documents have. No pair of directives may
  /// cross one, or the code would seem to have moved.
  std::vector<uint32_t> stretches;
};

void numberStretches(Code &before, Code &after) {
  for (DiffStep step : diff(before.texts, after.texts))
    if (step.isPair())
      before.stretches[before.lines[step.before]] = after.stretches[after.lines[step.after]] = 1;
  for (Code *code : {&before, &after})
    std::partial_sum(code->stretches.begin(), code->stretches.end(), code->stretches.begin());
}

std::vector<DiffStep> diffDirectives(const CheckFile &before, const Code &oldCode,
                                     const CheckFile &after, const Code &newCode) {
  auto keysOf = [](const CheckFile &checks, const Code &code) {
    std::vector<std::string> keys;
    keys.reserve(checks.directives.size());
    for (const Directive &directive : checks.directives)
      keys.push_back(fmt::format("{} {} {}", code.stretches[directive.line],
                                 fmt::underlying(sortOf(directive)), directive.pattern->text));
    return keys;
  };
  std::vector<std::string> oldKeys = keysOf(before, oldCode), newKeys = keysOf(after, newCode);
  WordBags oldWords(before), newWords(after);
  return diff(oldKeys, newKeys, [&](uint32_t i, uint32_t j) {
    const Directive &was = before.directives[i], &is = after.directives[j];
    if (sortOf(was) != sortOf(is) || oldCode.stretches[was.line] != newCode.stretches[is.line])
      return 0;
    int shared = percentShared(oldWords[i], newWords[j]);
    if (was.kind == Directive::Kind::Label && shared < 50)
      return 0;
    // Squared, so that one line that is intact outweighs two that are only similar.
    return 2 + shared * shared / 50 + (oldKeys[i] == newKeys[j] ? 10 : 0);
  });
}

std::vector<std::string> linesOf(const Text &text) {
  std::vector<std::string> lines;
  lines.reserve(text.lineCount());
  for (uint32_t line = 0; line < text.lineCount(); ++line)
    lines.emplace_back(bytesOf(text, {line, line + 1}));
  return lines;
}

} // namespace

std::vector<TextEdit> editsBetween(const Text &before, const Text &after) {
  std::vector<DiffStep> steps = diff(linesOf(before), linesOf(after));
  steps.push_back({before.lineCount(), after.lineCount()});
  auto startOf = [&](uint32_t line) { return before.positionOf(before.lineStart(line)); };
  std::vector<TextEdit> edits;
  DiffStep from{0, 0};
  for (DiffStep step : steps) {
    if (!step.isPair())
      continue;
    if (step != from)
      edits.push_back({{startOf(from.before), startOf(step.before)},
                       std::string(bytesOf(after, {from.after, step.after}))});
    from = {step.before + 1, step.after + 1};
  }
  return edits;
}

CheckDiff::CheckDiff(const Document &before, const Document &after) {
  std::vector<std::string> oldKeys = linesOf(before.text()), newKeys = linesOf(after.text());
  Code oldCode(before), newCode(after);
  numberStretches(oldCode, newCode);
  for (size_t call = 0; call < before.calls().size(); ++call) {
    const CheckFile &old = before.checks(call), &now = after.checks(call);
    size_t twin = before.firstCallLike(call);
    directives.push_back(twin < call ? directives[twin]
                                     : diffDirectives(old, oldCode, now, newCode));
    // No line goes on after a newline, so these keys are equal to nothing else.
    for (DiffStep step : directives.back()) {
      uint32_t origin = step.before == none ? none : old.directives[step.before].line;
      if (step.before != none)
        oldKeys[origin] = fmt::format("\n{}", origin);
      if (step.after != none)
        newKeys[now.directives[step.after].line] = fmt::format("\n{}", origin);
    }
  }
  lines = diff(oldKeys, newKeys);
}

} // namespace filecheck
