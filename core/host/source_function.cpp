#include "core/host/source_function.h"

#include "core/host/comments.h"
#include "core/match/tokens.h"
#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

/// `- (id)initWith:(int)a and:(int)b` gives `initWith:and:`.
std::string selectorOf(std::string_view header) {
  std::string selector;
  std::string_view first;
  for (uint32_t at = 0, depth = 0; at < header.size(); at = tokenEnd(header, at)) {
    depth += (header[at] == '(') - (header[at] == ')');
    std::string_view word = leading(header.substr(at), isWordByte);
    first = first.empty() && depth == 0 ? word : first;
    if (depth == 0 && !word.empty() && trim(header.substr(at + word.size())).starts_with(':'))
      selector += fmt::format("{}:", word);
  }
  return selector.empty() ? std::string(first) : selector;
}

/// The words before a parenthesis, or before `<T>(`.
std::vector<std::string> namesIn(std::string_view header) {
  std::vector<std::string> names;
  for (uint32_t at = 0; at < header.size(); at = tokenEnd(header, at)) {
    std::string_view word = leading(header.substr(at), isWordByte);
    std::string_view after = trim(header.substr(at + word.size()));
    if (after.starts_with('<'))
      after = trim(after.substr(after.find('>') + 1));
    if (after.starts_with('(') &&
        !isOneOf(word, {"", "__attribute__", "alignas", "aligned", "__declspec"}))
      names.emplace_back(word);
  }
  return names;
}

/// The checks and comments of other languages, such as Fortran, are full of braces.
bool startsForeignComment(std::string_view before, std::string_view rest) {
  if (!std::ranges::all_of(before, isBlank))
    return isBlank(before.back()) && rest.starts_with("! ");
  return startsWithAny(rest, {"!", "-- "}) || (rest.starts_with(';') && trim(rest) != ";") ||
         startsWithDirective(rest);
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

  std::vector<SourceFunction> functions(const Text &text) {
    std::vector<SourceFunction> found;
    for (line_ = 0; line_ < text.lineCount(); ++line_) {
      function_.end = 0;
      read(text.line(line_));
      if (function_.end > 0)
        found.push_back(function_);
    }
    return found;
  }

private:
  void read(std::string_view line) {
    std::string_view code = trim(line);
    if (!inComment_ && (inMacro_ || (code.starts_with('#') && !code.starts_with("#[")))) {
      inMacro_ = code.ends_with('\\');
      return;
    }
    if (!inComment_ && depth_ == 0 && code.starts_with('@')) {
      if (std::string_view keyword = "@implementation"; code.starts_with(keyword))
        class_ = leading(trim(code.substr(keyword.size())), isWordByte);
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
    if (rest.starts_with("//") || (depth_ == 0 && startsForeignComment(line.substr(0, at), rest)))
      return line.size();
    if (rest.front() == '"')
      return stringEnd(line, at);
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

} // namespace

std::optional<SourceFunction> bracedFunctionAt(const Text &text, uint32_t line) {
  return BraceReader().functionAt(text, line);
}

std::vector<SourceFunction> bracedFunctions(const Text &text) {
  return BraceReader().functions(text);
}

} // namespace filecheck
