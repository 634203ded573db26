#include "core/script/shell.h"

#include "core/text/scanner.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck {
namespace {

bool isAnyOf(char c, std::string_view set) { return set.find(c) != npos; }
bool isSpace(char c) { return isAnyOf(c, " \t\r\n\v\f"); }

class ShellReader : Scanner {
public:
  ShellReader(const Spelled &command, Dialect dialect)
      : Scanner(command.text()), command_(command), dialect_(dialect) {}

  std::vector<Stage> read() {
    std::vector<Stage> stages(1);
    while (skipSpaces() && !(bash() && text_[at_] == '#')) {
      Stage &stage = stages.back();
      if (std::string operation = readRedirection(); !operation.empty()) {
        skipSpaces();
        stage.redirections.push_back({std::move(operation), readWord()});
      } else if (stage.next = readOperator(stage.words.empty()); !stage.next.empty()) {
        stages.emplace_back();
      } else {
        stage.words.push_back(readWord());
      }
    }
    return stages;
  }

private:
  bool bash() const { return dialect_ == Dialect::Bash; }

  bool skipSpaces() {
    while (at_ < text_.size() && isSpace(text_[at_]))
      ++at_;
    return at_ < text_.size();
  }

  bool atProcessSubstitution() const { return bash() && (sees("<(") || sees(">(")); }

  std::string readRedirection() {
    if (atProcessSubstitution())
      return {};
    size_t begin = at_;
    at_ = std::min(text_.find_first_not_of("0123456789", at_), text_.size());
    if (accept(">>") || accept(">&") || accept(">") || accept("<<<") || accept("<<") ||
        accept("<&") || accept("<") || (at_ == begin && accept("&>")))
      return std::string(text_.substr(begin, at_ - begin));
    at_ = begin;
    return {};
  }

  std::string readOperator(bool atStart) {
    // Elsewhere a parenthesis is an error to bash, and text to lit's shell.
    if (bash() && atStart && accept("(")) {
      ++depth_;
      return "(";
    }
    if (depth_ > 0 && accept(")")) {
      --depth_;
      return ")";
    }
    if (bash() && accept("|&"))
      return "|";
    for (const char *operation : {"&&", "||", "|", ";", "&"})
      if (accept(operation))
        return operation;
    return {};
  }

  void take(Word &word, size_t count = 1) {
    word.value.append(command_, at_, at_ + count);
    at_ = std::min(at_ + count, text_.size());
  }

  Word readWord() {
    Word word;
    uint32_t begin = at_;
    while (at_ < text_.size()) {
      char c = text_[at_];
      size_t plain = std::ranges::find_if_not(text_.substr(at_), isShellSafe) - text_.begin() - at_;
      if (plain > 0) {
        take(word, plain);
      } else if (atProcessSubstitution() || (bash() && isAnyOf(c, "$`"))) {
        readExpansion(word);
      } else if (isSpace(c) || isAnyOf(c, "|&;<>") || (c == ')' && depth_ > 0)) {
        break;
      } else if (isAnyOf(c, "'\"")) {
        readQuoted(word);
      } else if (c == '\\' && (bash() || at_ > begin)) {
        ++at_;
        word.quoted = true;
        take(word);
      } else {
        word.glob |= isAnyOf(c, "*?");
        take(word);
      }
    }
    word.source = {begin, at_};
    return word;
  }

  void readQuoted(Word &word) {
    char quote = text_[at_++];
    word.quoted = true;
    std::string_view escapable = bash()                            ? "\"\\$`"
                                 : dialect_ == Dialect::Internal22 ? "\"\\$"
                                                                   : "\"\\";
    while (at_ < text_.size() && !accept({&quote, 1})) {
      if (quote == '"' && bash() && isAnyOf(text_[at_], "$`")) {
        readExpansion(word);
        continue;
      }
      if (quote == '"' && text_[at_] == '\\' && at_ + 1 < text_.size() &&
          isAnyOf(text_[at_ + 1], escapable))
        ++at_;
      take(word);
    }
  }

  /// Keeps `$x`, `$(...)`, `<(...)` or a command in backticks as it is written.
  void readExpansion(Word &word) {
    size_t end = at_ + 1;
    char next = end < text_.size() ? text_[end] : ' ';
    if (text_[at_] == '`') {
      end = std::min(text_.find('`', end), text_.size()) + 1;
    } else if (next == '(') {
      int depth = 0;
      do {
        depth += (text_[end] == '(') - (text_[end] == ')');
      } while (++end < text_.size() && depth > 0);
    }
    word.dynamic |= end > at_ + 1 || isWordCharacter(next) || next == '{';
    take(word, end - at_);
  }

  const Spelled &command_;
  Dialect dialect_;
  int depth_ = 0;
};

bool isAssignment(std::string_view word) {
  size_t equals = word.find('=');
  return equals != std::string_view::npos && equals > 0 &&
         std::ranges::all_of(word.substr(0, equals), isWordCharacter);
}

/// An unknown substitution before what starts a command, as in `%NoOptions not FileCheck`.
bool isUnknownLauncher(std::string_view word, std::string_view next) {
  return word.starts_with('%') && (next == "not" || next == "env" || next == "FileCheck" ||
                                   next.starts_with("FILECHECK_OPTS="));
}

bool isKeyword(const Word &word) {
  return !word.quoted && isOneOf(word.text(), {"!", "{", "if", "then", "elif", "else", "while",
                                               "until", "do", "time"});
}

} // namespace

std::vector<Stage> parseShell(const Spelled &command, Dialect dialect) {
  return ShellReader(command, dialect).read();
}

Invocation invocationOf(const Stage &stage) {
  Invocation result;
  const std::vector<Word> &words = stage.words;
  for (; result.start < words.size() && isKeyword(words[result.start]); ++result.start)
    result.negated ^= words[result.start].text() == "!";
  size_t at = result.start;
  for (bool takesFlags = false; at < words.size(); ++at) {
    std::string_view word = words[at].text();
    std::string_view name = word.substr(word.rfind('/') + 1);
    if (isAssignment(word) ||
        (at + 1 < words.size() && isUnknownLauncher(word, words[at + 1].text())))
      continue;
    if (name == "not" || name == "!" || name == "env") {
      result.negated ^= name != "env";
      takesFlags = true;
    } else if (takesFlags && word.starts_with('-')) {
      at += word == "-u";
    } else {
      break;
    }
  }
  result.program = std::min(at, words.size());
  return result;
}

bool isShellBuiltin(std::string_view name) {
  return isOneOf(name, {":",    ".",    "}",      "[[",     "cd",    "done",  "eval",
                        "exec", "exit", "export", "fi",     "for",   "popd",  "pushd",
                        "read", "set",  "source", "ulimit", "umask", "unset", "wait"});
}

bool isShellSafe(char c) {
  return isPrefixCharacter(c) || isAnyOf(c, "/.+,:@=") || static_cast<unsigned char>(c) >= 0x80;
}

std::string shellQuoted(std::string_view text) {
  std::string result = "'";
  for (char c : text)
    result += c == '\'' ? "'\\''" : std::string_view(&c, 1);
  return result + '\'';
}

} // namespace filecheck
