#include "core/edit/draft.h"

#include "core/ir/listings.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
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
        addLine(line, function);
      // MIR has a line of blanks after the head of a block.
      else if (function.language == Language::Mir && !text_.line(line).empty() && follows(line) &&
               !text_.line(line - 1).ends_with(' '))
        add("-NEXT", "{{  $}}", line);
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
    const ir::Function &function = writer_.valuesAt(line).function();
    if (function.language == Language::Assembly)
      indent = std::min(indent, 2U); // a comment may be far to the right
    if (function.listing == ir::Listing::Tree && !trace_.checks->flags.matchFullLines)
      indent = 0; // it is in the pattern
    draft_.push_back({suffix, std::move(pattern), line, indent});
    previous_ = line;
  }

  void addHeader(const ir::Function &function) {
    Span content = writer_.contentOf(function.line);
    uint32_t start = text_.lineStart(function.line);
    Span label{std::max(content.begin, start + function.labelBegin),
               request_.labelEnd == none ? start + function.labelEnd : request_.labelEnd};
    bool hasSignature = function.language != Language::Assembly && request_.withSignature &&
                        label.end < content.end;
    std::string pattern = request_.labelEnd == none ? labelFor(function, label) : "";
    previous_ = function.line;
    // A label cannot capture the parameters. Only a literal one may stop short of a full line.
    if (request_.labelEnd != none)
      hasSignature &= !trim(trace_.slice({label.end, content.end})).empty();
    else if (!trace_.checks->flags.matchFullLines)
      add("-LABEL", std::move(pattern), function.line);
    else if (hasSignature && label.begin == content.begin && pattern == trace_.slice(label))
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
    if (function.language == Language::Llvm && !request_.partOfName.empty())
      return fmt::format("define {{{{.*}}}}@{0}{1}{0}(", "{{[^(]*}}", request_.partOfName);
    if (size_t type = text.find(" '");
        function.listing == ir::Listing::Tree && request_.labelIsOnlyName && type != npos)
      return writer_.writeLabel({label.begin, label.begin + static_cast<uint32_t>(type) + 2});
    if (function.language == Language::Llvm && request_.labelIsOnlyName)
      return "define {{.*}}" + from('@');
    if (function.language == Language::Assembly && text.ends_with(">:"))
      return from('<'); // without the address
    std::string pattern = writer_.writeLabel(label);
    if (function.language == Language::Llvm || function.language == Language::Mlir ||
        text_.bytes().find(text) == label.begin)
      return pattern;
    // `inc:` is also the end of `atomic_inc:`, and `name: f` the start of `name: f2`.
    return isWordCharacter(text.back())                    ? pattern + "{{$}}"
           : label.begin == text_.lineStart(function.line) ? "{{^}}" + pattern
                                                           : pattern;
  }

  /// Only the branches below the function are drawn. Those above it depend on what follows it.
  std::string writeNode(uint32_t line, const ir::Function &function) {
    const Text &original = trace_.output->original();
    uint32_t root = ir::nodeColumn(original.line(function.line));
    std::string_view branches = original.line(line).substr(0, ir::nodeColumn(original.line(line)));
    Span node{text_.lineStart(line) + ir::nodeColumn(text_.line(line)),
              writer_.contentOf(line).end};
    return std::string(branches.substr(std::min<size_t>(root, branches.size()))) +
           writer_.write(node, names_);
  }

  void addLine(uint32_t line, const ir::Function &function) {
    bool isFull = trace_.checks->flags.matchFullLines;
    std::string pattern = function.listing == ir::Listing::Tree && !isFull
                              ? writeNode(line, function)
                              : writer_.writeLine(line, names_);
    if (!isFull && !endsWithAny(pattern, {".*]]", "+]]", "}}"}) &&
        couldGrow(line, function.language))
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
    bool isRegister = language == Language::Assembly || last.text.starts_with('$');
    if (!isRegister && !last.sigil())
      return false;
    bool isLowRegister = isRegister && name.size() > 1 && name.back() >= '1' &&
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
