// A compiler numbers labels, attributes and metadata through the whole file, so a function that is
// compiled alone gets other numbers. The old code, compiled both ways, shows how they correspond:
//
//   whole     jne .LBB7_2      before    jne .LBB0_2      so .LBB0 stands for .LBB7
//   result    je .LBB7_3       after     je .LBB0_3
//
// Any other difference between the first two means that the rest of the file matters.
#include "core/ir/isolation.h"

#include "core/ir/compiled_function.h"
#include "core/ir/words.h"
#include "core/match/tokens.h"

#include <algorithm>
#include <map>

namespace filecheck {
namespace {

/// Appends the words of some lines that may be the name of a function.
void addNames(const Text &test, Span lines, Language language,
              std::vector<std::string_view> &names) {
  for (uint32_t line = lines.begin; line < lines.end; ++line) {
    std::string_view code = ir::withoutComment(test.line(line), language);
    if (language == Language::Other) {
      for (uint32_t at = 0; at < code.size(); at = tokenEnd(code, at))
        if (isWordByte(code[at]))
          names.push_back(code.substr(at, tokenEnd(code, at) - at));
      continue;
    }
    for (const ir::Word &word : ir::wordsOf(code))
      if (std::string_view name = word.name(); word.sigil() == '@')
        names.push_back(name.starts_with('"') ? name.substr(1, name.size() - 2) : name);
  }
}

/// What the names of a function that is compiled alone are called in the whole output.
class Renumbering {
public:
  /// Returns whether the lines differ only in blanks, and in the numbers of names.
  bool learn(std::string_view alone, std::string_view whole) {
    std::vector<ir::Word> from = ir::wordsOf(alone), to = ir::wordsOf(whole);
    return std::ranges::equal(
        from, to, [&](const ir::Word &a, const ir::Word &b) { return learnWord(a.text, b.text); });
  }

  void append(std::string_view line, std::string &result) const {
    size_t copied = 0;
    for (const ir::Word &word : ir::wordsOf(line)) {
      auto known = names_.find(word.text);
      if (known == names_.end())
        known = names_.find(stemOf(word.text));
      if (known == names_.end())
        continue;
      result.append(line, copied, word.span.begin - copied).append(known->second);
      copied = word.span.begin + known->first.size();
    }
    result.append(line, copied);
  }

private:
  /// `.LBB7_` of `.LBB7_2`.
  static std::string_view stemOf(std::string_view word) {
    return word.substr(0, word.rfind('_') + 1);
  }

  static std::string withoutNumbers(std::string_view word) {
    std::string letters(word);
    std::erase_if(letters, [](char c) { return isDigit(c) || c == '.'; });
    return letters;
  }

  bool learnWord(std::string_view from, std::string_view to) {
    if (from != to && (isDigit(from.front()) || withoutNumbers(from) != withoutNumbers(to)))
      return false;
    if (stemOf(from) != stemOf(to) && !stemOf(from).empty())
      names_.emplace(stemOf(from), stemOf(to));
    return names_.emplace(from, to).first->second == to;
  }

  std::map<std::string_view, std::string_view> names_;
};

} // namespace

std::optional<std::string> isolate(const Text &test, const SourceFunction &function) {
  std::vector<SourceFunction> others = sourceFunctions(test);
  // Such a function shares its last line with what encloses it.
  std::erase_if(others, [&](const SourceFunction &other) {
    return !trim(ir::withoutComment(test.line(other.end - 1), other.language)).ends_with('}');
  });
  std::vector<std::string_view> needed(function.names.begin(), function.names.end());
  std::multimap<std::string_view, const SourceFunction *> unneeded;
  std::vector<bool> blanked(test.lineCount());
  // Of the words in `TYPE(int) f()`, the name is the one that the fewest other headers have.
  std::map<std::string_view, size_t> headersWith;
  for (const SourceFunction &other : others)
    for (const std::string &name : other.names)
      ++headersWith[name];
  auto commonness = [&](const std::string &name) { return headersWith[name]; };
  uint32_t outside = 0;
  for (const SourceFunction &other : others) {
    addNames(test, {outside, other.line}, function.language, needed);
    outside = other.end;
    unneeded.emplace(*std::ranges::min_element(other.names, {}, commonness), &other);
    std::fill(blanked.begin() + other.line, blanked.begin() + other.end, true);
  }
  addNames(test, {outside, test.lineCount()}, function.language, needed);

  auto inFunctions = std::count(blanked.begin(), blanked.end(), true);
  for (size_t next = 0; next < needed.size(); ++next) {
    while (auto entry = unneeded.extract(needed[next])) {
      const SourceFunction &kept = *entry.mapped();
      addNames(test, {kept.line, kept.end}, function.language, needed);
      std::fill(blanked.begin() + kept.line, blanked.begin() + kept.end, false);
    }
  }
  if (unneeded.empty() || 2 * std::count(blanked.begin(), blanked.end(), true) < inFunctions)
    return std::nullopt;

  std::string result;
  for (uint32_t line = 0; line < test.lineCount(); ++line) {
    // An `#if` may begin in one function and end in another.
    if (!blanked[line] || trim(test.line(line)).starts_with('#'))
      result += test.line(line);
    result += '\n';
  }
  return result;
}

std::optional<std::string> transplant(const SourceFunction &function, const Text &whole,
                                      const Text &before, const Text &after) {
  std::vector<ir::Function> places = compiledFrom(function, ir::Functions(whole));
  std::vector<ir::Function> olds = compiledFrom(function, ir::Functions(before));
  std::vector<ir::Function> news = compiledFrom(function, ir::Functions(after));
  if (places.empty() || olds.size() != places.size() || news.size() != places.size())
    return std::nullopt;

  std::string result;
  uint32_t copied = 0;
  for (size_t index = 0; index < places.size(); ++index) {
    const ir::Function &place = places[index], &old = olds[index];
    if (place.end - place.line != old.end - old.line)
      return std::nullopt;
    Renumbering renumbering;
    for (uint32_t offset = 0; offset < old.end - old.line; ++offset)
      if (!renumbering.learn(before.line(old.line + offset), whole.line(place.line + offset)))
        return std::nullopt;
    result.append(whole.bytes(), copied, whole.lineStart(place.line) - copied);
    for (uint32_t line = news[index].line; line < news[index].end; ++line) {
      renumbering.append(after.line(line), result);
      result += '\n';
    }
    copied = whole.lineStart(place.end);
  }
  result.append(whole.bytes(), copied);
  return result;
}

} // namespace filecheck
