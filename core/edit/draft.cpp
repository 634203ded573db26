#include "core/edit/draft.h"

#include "core/text/characters.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace filecheck {
namespace {

/// Not in a directive or a comment.
bool endsInInstruction(std::string_view assembly) {
  return !trim(assembly).starts_with('.') &&
         std::ranges::none_of(std::array{"# ", "; ", "// ", "@ "}, [&](const char *mark) {
           return assembly.find(mark) != std::string_view::npos;
         });
}

class Drafter {
public:
  Drafter(PatternWriter &writer, CaptureNames &names, const DraftRequest &request)
      : writer_(writer), names_(names), request_(request), trace_(writer.trace()),
        text_(trace_.text()), previous_(request.previous) {
    for (uint32_t line : request.lines)
      for (const ir::Word &word : ir::wordsOf(text_.line(line)))
        words_.insert(word.text);
  }

  Draft run() {
    for (uint32_t line : request_.lines) {
      ir::Function function = writer_.valuesAt(line).function();
      if (function.labelEnd > 0 && function.line == line)
        addHeader(function);
      else if (!trim(text_.line(line)).empty())
        addLine(line, function.language);
      // In LLVM IR a blank line only comes before a block, where the custom is a plain CHECK.
      else if (text_.line(line).empty() && follows(line) && function.language != Language::Llvm)
        add("-EMPTY", {}, line);
    }
    return std::move(draft_);
  }

private:
  bool follows(uint32_t line) const { return previous_ != none && previous_ + 1 == line; }

  void add(std::string_view suffix, std::string pattern, uint32_t line) {
    std::string_view original = trace_.output->original().line(line);
    std::string_view blanks = original.substr(0, original.find_first_not_of(" \t"));
    auto indent = static_cast<uint32_t>(blanks.size() + std::ranges::count(blanks, '\t'));
    if (writer_.valuesAt(line).function().language == Language::Assembly)
      indent = std::min(indent, 2U); // a comment may be far to the right
    draft_.push_back({suffix, std::move(pattern), line, indent});
    previous_ = line;
  }

  void addHeader(const ir::Function &function) {
    Span content = writer_.contentOf(function.line);
    Span label{content.begin, text_.lineStart(function.line) + function.labelEnd};
    bool hasSignature = function.language != Language::Assembly && request_.withSignature &&
                        label.end < content.end;
    std::string pattern = labelFor(function, label);
    // A label cannot capture the parameters. Only a literal one may stop short of a full line.
    if (!trace_.checks->flags.matchFullLines)
      add("-LABEL", std::move(pattern), function.line);
    else if (hasSignature && pattern == trace_.slice(label))
      add("-LABEL{LITERAL}", std::move(pattern), function.line);
    else
      return add("-LABEL", writer_.writeLabel(content), function.line);
    if (hasSignature)
      add("-SAME", writer_.write({label.end, content.end}, names_), function.line);
  }

  std::string labelFor(const ir::Function &function, Span label) {
    std::string_view text = trace_.slice(label);
    auto from = [&](char first) {
      return writer_.writeLabel({label.begin + static_cast<uint32_t>(text.find(first)), label.end});
    };
    if (function.language == Language::Llvm && request_.labelIsOnlyName)
      return "define {{.*}}" + from('@');
    if (function.language == Language::Assembly && text.ends_with(">:"))
      return from('<'); // without the address
    // `inc:` is also the end of `atomic_inc:`.
    if (function.language == Language::Assembly && text_.bytes().find(text) < label.begin)
      return "{{^}}" + writer_.writeLabel(label);
    return writer_.writeLabel(label);
  }

  void addLine(uint32_t line, Language language) {
    std::string pattern = writer_.writeLine(line, names_);
    if (!trace_.checks->flags.matchFullLines && !pattern.ends_with(".*]]") &&
        !pattern.ends_with("}}") && couldGrow(line, language))
      pattern += "{{$}}";
    add(follows(line) ? "-NEXT" : "", std::move(pattern), line);
  }

  /// Whether the line ends in an operand that is also the start of a likely other: `ret i32 1`
  /// matches `ret i32 16` too. Anchoring every line would bury the checks in braces.
  bool couldGrow(uint32_t line, Language language) {
    std::string_view text = text_.line(line);
    std::vector<ir::Word> words = ir::wordsOf(text);
    if (words.empty() || words.back().span.end != text.size() ||
        writer_.contentOf(line).end != text_.lineStart(line) + text.size())
      return false;
    if (language == Language::Assembly && !endsInInstruction(text))
      return false;
    const ir::Word &last = words.back();
    std::string_view name = last.name().substr(last.name().starts_with('$'));
    if (!name.empty() && isDigit(name.front()) && last.sigil() != '%')
      return name != "0" && (words.size() < 2 || words[words.size() - 2].text != "align");
    if (language != Language::Assembly && !last.sigil())
      return false;
    bool isLowRegister = language == Language::Assembly && name.size() > 1 && name.back() >= '1' &&
                         name.back() <= '3' && !isDigit(name[name.size() - 2]);
    auto next = words_.upper_bound(last.text);
    return isLowRegister || (next != words_.end() && next->starts_with(last.text));
  }

  PatternWriter &writer_;
  CaptureNames &names_;
  const DraftRequest &request_;
  const Trace &trace_;
  const Text &text_;
  uint32_t previous_;
  std::set<std::string_view> words_;
  Draft draft_;
};

} // namespace

Draft draftLines(PatternWriter &writer, CaptureNames &names, const DraftRequest &request) {
  return Drafter(writer, names, request).run();
}

std::vector<uint32_t> linesFrom(uint32_t first, uint32_t end) {
  std::vector<uint32_t> lines(end - first);
  std::iota(lines.begin(), lines.end(), first);
  return lines;
}

} // namespace filecheck
