#include "core/ir/source_function.h"

#include "core/ir/words.h"
#include "core/text/characters.h"
#include "core/text/npos.h"

#include <algorithm>
#include <fmt/format.h>

namespace filecheck {
namespace {

/// `- (id)initWith:(int)a and:(int)b` gives `initWith:and:`.
std::string selectorOf(std::string_view header) {
  std::string selector;
  std::string_view first;
  for (const ir::Word &word : ir::wordsOf(header)) {
    std::string_view before = header.substr(0, word.span.begin);
    if (std::ranges::count(before, '(') > std::ranges::count(before, ')'))
      continue;
    first = first.empty() ? word.text : first;
    if (trim(header.substr(word.span.end)).starts_with(':'))
      selector += fmt::format("{}:", word.text);
  }
  return selector.empty() ? std::string(first) : selector;
}

/// The words before a parenthesis, or before `<T>(`.
std::vector<std::string> namesIn(std::string_view header) {
  std::vector<std::string> names;
  for (const ir::Word &word : ir::wordsOf(header)) {
    std::string_view after = trim(header.substr(word.span.end));
    if (after.starts_with('<'))
      after = trim(after.substr(after.find('>') + 1));
    if (after.starts_with('(') && word.text != "__attribute__" && word.text != "alignas" &&
        word.text != "aligned" && word.text != "__declspec")
      names.emplace_back(word.text);
  }
  return names;
}

class BraceReader {
public:
  std::optional<SourceFunction> functionAt(const Text &text, uint32_t target) {
    for (line_ = 0; line_ < text.lineCount(); ++line_) {
      if (line_ > target && depth_ == 0 && (header_.empty() || function_.line > target))
        break;
      function_.end = 0;
      read(text.line(line_));
      if (function_.end > target)
        return function_.line <= target ? std::optional(function_) : std::nullopt;
    }
    return std::nullopt;
  }

private:
  void read(std::string_view line) {
    std::string_view code = trim(line);
    if (!inComment_ && (inMacro_ || (code.starts_with('#') && !code.starts_with("#[")))) {
      inMacro_ = code.ends_with('\\');
      return;
    }
    if (!inComment_ && depth_ == 0 && code.starts_with('@')) {
      if (std::vector<ir::Word> words = ir::wordsOf(code);
          words.size() > 1 && words[0].text == "@implementation")
        class_ = words[1].text;
      header_.clear();
      return;
    }
    // The branches of an `#if` may each open a brace.
    if (!inComment_ && depth_ > 1 && trim(line) == "}" && line.front() == '}' && atMargin_)
      depth_ = 1;
    for (size_t at = 0; at < line.size() && function_.end == 0;)
      at = step(line, at);
    if (!header_.empty())
      header_ += ' ';
  }

  size_t step(std::string_view line, size_t at) {
    std::string_view rest = line.substr(at);
    if (inComment_ || rest.starts_with("/*")) {
      size_t close = line.find("*/", inComment_ ? at : at + 2);
      inComment_ = close == npos;
      return inComment_ ? line.size() : close + 2;
    }
    if (rest.starts_with("//"))
      return line.size();
    if (rest.front() == '"')
      return ir::stringEnd(line, at);
    if (rest.size() > 2 && rest.front() == '\'' && rest[2] == '\'')
      return at + 3;
    if (depth_ == 0)
      readOutside(rest.front(), !isBlank(line.front()));
    else if (rest.front() == '{')
      ++depth_;
    else if (rest.front() == '}' && depth_-- == 1)
      function_.end = line_ + 1;
    return at + 1;
  }

  void readOutside(char c, bool atMargin) {
    if (c == '{' && !header_.empty()) {
      bool isMethod = header_.front() == '-' || header_.front() == '+';
      function_.names = isMethod ? std::vector{fmt::format("[{} {}]", class_, selectorOf(header_))}
                                 : namesIn(header_);
      function_.body = line_ + 1;
      depth_ = function_.names.empty() ? 0 : 1; // a class or a namespace holds functions
    }
    if (c == '{' || c == '}' || c == ';') {
      header_.clear();
    } else if (!header_.empty() || !isBlank(c)) {
      if (header_.empty())
        function_.line = line_, atMargin_ = atMargin;
      header_ += c;
    }
  }

  SourceFunction function_;
  std::string header_; ///< The code since the last declaration.
  std::string_view class_;
  uint32_t line_ = 0;
  int depth_ = 0; ///< In a function.
  bool atMargin_ = false;
  bool inComment_ = false;
  bool inMacro_ = false;
};

/// Itanium C++, Rust and Swift write a name after its length, and Microsoft after a `?`.
bool isMangledFrom(std::string_view symbol, std::string_view name) {
  if (name.starts_with('[')) {
    size_t space = name.find(' ');
    size_t owner = symbol.find(name.substr(0, space));
    return symbol.ends_with(name.substr(space)) && owner != npos &&
           !isWordCharacter(symbol[owner + space]);
  }
  if (symbol.starts_with('?'))
    return symbol.starts_with(fmt::format("?{}@", name)) ||
           symbol.starts_with(fmt::format("??${}@", name));
  symbol.remove_prefix(symbol.starts_with("__Z"));
  if (!symbol.starts_with("_Z") && !symbol.starts_with("_R") && !symbol.starts_with("$s"))
    return false;
  std::string part = fmt::format("{}{}", name.size(), name);
  size_t at = symbol.find(part);
  if (at == npos || !symbol.starts_with("_Z"))
    return at != npos;
  std::string_view rest = symbol.substr(at + part.size());
  return !symbol.starts_with("_ZN") ? at <= 3
                                    : rest.starts_with("17h") || rest.find_first_of("EIBCD") == 0;
}

} // namespace

SourceFunction sourceFunctionOf(const ir::Functions &functions, const ir::FunctionHeader &header) {
  ir::Function function = functions.extentOf(header);
  SourceFunction source{
      header.language, {std::string(header.name)}, header.line, function.body, function.end, 0, 0};
  for (const ir::FunctionHeader &other : functions.headers()) {
    source.namesakes += other.name == header.name;
    source.ordinal += other.name == header.name && other.line < header.line;
  }
  return source;
}

std::optional<SourceFunction> sourceFunctionAt(const Text &text, uint32_t line) {
  ir::Functions functions(text);
  if (functions.headers().empty())
    return BraceReader().functionAt(text, line);
  std::optional<ir::Function> function = functions.at(line);
  return function ? std::optional(sourceFunctionOf(functions, *function)) : std::nullopt;
}

std::vector<ir::Function> compiledFrom(const SourceFunction &source, const ir::Functions &output) {
  std::vector<ir::Function> found;
  auto gather = [&](auto isMatch) {
    for (size_t index = 0; index < source.names.size() && found.empty(); ++index)
      for (const ir::FunctionHeader &header : output.headers())
        if (isMatch(header, source.names[index]))
          found.push_back(output.extentOf(header));
  };
  gather([](const ir::FunctionHeader &header, auto &name) { return header.name == name; });
  gather([&](const ir::FunctionHeader &header, std::string_view name) {
    // Darwin starts symbols with `_`, and AIX with a dot.
    return (header.language == ir::Language::Assembly && header.name.find_first_of("_.") == 0 &&
            header.name.substr(1) == name) ||
           (source.language == ir::Language::Other && isMangledFrom(header.name, name));
  });
  if (source.namesakes > 1 && found.size() == source.namesakes)
    return {found[source.ordinal]};
  return found;
}

} // namespace filecheck
