#include "core/ir/functions.h"

#include "core/ir/words.h"
#include "core/text/substrings.h"

#include <algorithm>

namespace filecheck::ir {
namespace {

std::string_view unquoted(std::string_view name) {
  return name.size() >= 2 && name.front() == '"' ? name.substr(1, name.size() - 2) : name;
}

/// The first `@name(` of a line.
std::optional<FunctionHeader> readSymbol(std::string_view line, Language language) {
  for (const Word &word : wordsOf(line)) {
    if (word.sigil() != '@')
      continue;
    size_t next = line.find_first_not_of(" \t", word.span.end);
    if (next == npos || line[next] != '(')
      break;
    return FunctionHeader{language, unquoted(word.name()), 0, static_cast<uint32_t>(next + 1)};
  }
  return std::nullopt;
}

/// `func.func`, `llvm.func`, `gpu.func` and their like in other dialects.
bool startsWithMlirFunction(std::string_view code) {
  if (code.empty() || !isLower(code.front()))
    return false;
  std::string_view operation = code.substr(0, code.find(' '));
  return operation == "func" || operation.ends_with(".func") || operation == "hw.module" ||
         operation == "transform.named_sequence";
}

bool isLocalLabel(std::string_view name) {
  return isDigit(name.front()) ||
         startsWithAny(name, {".L", "$", "LBB", "BB", "LCPI", "LJTI", "Ltmp", "Lfunc_", "Lloh",
                              "LPC", "L..", "Lexception"}) ||
         name.ends_with("$local") || (name.front() == 'L' && name.ends_with("$pb"));
}

/// `name:`, or a disassembler's `0000 <name>:`.
std::optional<FunctionHeader> readAssemblyLabel(std::string_view line) {
  if (line.empty() || isBlank(line.front()))
    return std::nullopt;
  if (size_t open = line.find('<'); open != npos && line.ends_with(">:"))
    return FunctionHeader{Language::Assembly, line.substr(open + 1, line.size() - open - 3), 0,
                          static_cast<uint32_t>(line.size())};
  std::optional<Word> word = wordAt(line, 0);
  if (!word || word->sigil() || !line.substr(word->span.end).starts_with(':') ||
      isLocalLabel(word->text))
    return std::nullopt;
  return FunctionHeader{Language::Assembly, unquoted(word->text), 0, word->span.end + 1};
}

/// `.visible .func (.param .b32 result) name(`. A declaration has its `(` on the next line.
std::optional<FunctionHeader> readPtxHeader(std::string_view line) {
  if (!line.starts_with('.') || !containsAny(line, {".func ", ".entry "}))
    return std::nullopt;
  std::string_view code = trim(withoutComment(line, Language::Assembly));
  if (!endsWithAny(code, {"(", "()"}))
    return std::nullopt;
  size_t open = code.rfind('(');
  size_t begin = code.find_last_of(" \t", open) + 1;
  return FunctionHeader{Language::Assembly, code.substr(begin, open - begin), 0,
                        static_cast<uint32_t>(open + 1)};
}

/// `name: f`, which is a function's only if a `body` follows.
std::optional<FunctionHeader> readMirName(std::string_view line, uint32_t number) {
  constexpr std::string_view key = "name:";
  std::string_view name = trim(line.substr(key.size(), line.find(" #") - key.size()));
  if (name.empty())
    return std::nullopt;
  auto end = static_cast<uint32_t>(name.data() + name.size() - line.data());
  if (name.size() > 2 && name.front() == '\'')
    name = name.substr(1, name.size() - 2);
  return FunctionHeader{Language::Mir, unquoted(name), number, end};
}

bool startsMirBody(std::string_view line) {
  return line.starts_with("body:") && contains(line, "|");
}

bool showsAssembly(std::string_view code) {
  return (code.starts_with('.') &&
          startsWithAny(code, {".text", ".globl", ".global", ".section", ".file", ".type", ".def",
                               ".p2align", ".syntax", ".csect"})) ||
         code.starts_with("Disassembly of section");
}

bool endsAssembly(std::string_view line) {
  std::string_view code = trim(line);
  return startsWithAny(code, {".Lfunc_end", "Lfunc_end", "$func_end", "L..func_end", ".size",
                              ".cfi_endproc", ".seh_endproc", ".globl", ".global",
                              "Disassembly of section"}) ||
         code.ends_with("-- End function") || code.find("-- Begin function") != npos;
}

int bracketBalance(std::string_view code) {
  int balance = 0;
  for (size_t at = 0; at < code.size(); at = code[at] == '"' ? stringEnd(code, at) : at + 1)
    balance += (code[at] == '{' || code[at] == '(') - (code[at] == '}' || code[at] == ')');
  return balance;
}

void measureAssembly(const Text &text, Function &function, uint32_t limit) {
  while (function.end < limit && !endsAssembly(text.line(function.end)))
    ++function.end;
  while (trim(text.line(function.end - 1)).empty())
    --function.end;
}

/// The body is a block of YAML, which lasts while its lines are indented.
void measureMir(const Text &text, Function &function, uint32_t limit) {
  while (!startsMirBody(text.line(function.body - 1)))
    ++function.body;
  function.end = function.body;
  for (uint32_t number = function.body; number < limit; ++number) {
    std::string_view line = text.line(number);
    if (trim(line).empty())
      continue;
    if (!isBlank(line.front()))
      break;
    function.end = number + 1;
  }
}

void measureIr(const Text &text, Function &function, uint32_t limit) {
  int depth = 0;
  bool inBody = false;
  bool goesOn = true;
  for (uint32_t line = function.line; line < limit; ++line) {
    std::string_view code = trim(withoutComment(text.line(line), function.language));
    if (code.empty())
      continue;
    // One that lacks its brace ends where the module goes on.
    if (function.language == Language::Llvm && startsWithAny(code, {"declare ", "attributes #"}))
      return;
    // Without a body, an MLIR header ends at the first line that does not continue it.
    if (!goesOn && !startsWithAny(code, {"->", "{", "attributes"}))
      return;
    depth += bracketBalance(code);
    function.end = line + 1;
    if (!inBody)
      function.body = function.end;
    if (depth <= 0 && (inBody || code.ends_with('}')))
      return;
    inBody |= depth > 0 && code.ends_with('{');
    goesOn = depth > 0 || code.ends_with("->") || function.language == Language::Llvm;
  }
}

} // namespace

std::string_view withoutComment(std::string_view line, Language language) {
  for (size_t at = 0; at < line.size(); at = line[at] == '"' ? stringEnd(line, at) : at + 1)
    if (language == Language::Llvm ? line[at] == ';'
                                   : line[at] == '/' && line.substr(at).starts_with("//"))
      return line.substr(0, at);
  return line;
}

Functions::Functions(const Text &text) : text_(text) {
  // In IR, what looks like an assembly label is a block's.
  bool isIr = false;
  std::optional<FunctionHeader> mir;
  for (uint32_t number = 0; number < text.lineCount(); ++number) {
    std::string_view line = text.line(number);
    std::string_view code = trim(line);
    std::optional<FunctionHeader> header;
    if (line.starts_with("define") && line.size() > 6 && isBlank(line[6]))
      header = readSymbol(line, Language::Llvm);
    else if (startsWithMlirFunction(code))
      header = readSymbol(line, Language::Mlir);
    else if (!isAssembly_ && line.starts_with("name:"))
      mir = readMirName(line, number);
    else if (mir && startsMirBody(line) && (headers_.empty() || headers_.back().line < mir->line))
      headers_.push_back(*mir);
    else if (header = readPtxHeader(line); header || showsAssembly(code))
      isAssembly_ = true, isIr = false;
    else if (isAssembly_ && !isIr)
      header = readAssemblyLabel(line);
    if (header) {
      header->line = number;
      headers_.push_back(*header);
      isIr = header->language != Language::Assembly;
    }
  }
}

Functions::Functions(const Text &text, std::vector<Function> given)
    : text_(text), headers_(given.begin(), given.end()), given_(std::move(given)) {}

Function Functions::extentOf(const FunctionHeader &header) const {
  if (!given_.empty())
    return *std::ranges::lower_bound(given_, header.line, {}, &Function::line);
  auto next = std::ranges::upper_bound(headers_, header.line, {}, &FunctionHeader::line);
  uint32_t limit = next == headers_.end() ? text_.lineCount() : next->line;
  Function function{header, header.line + 1, header.line + 1};
  if (header.language == Language::Assembly)
    measureAssembly(text_, function, limit);
  else
    (header.language == Language::Mir ? measureMir : measureIr)(text_, function, limit);
  return function;
}

bool Functions::endsBetween(uint32_t from, uint32_t to) const {
  std::optional<Function> function = at(from);
  return function && from + 1 < function->end && function->end <= to;
}

Function Functions::scopeAt(uint32_t line) const {
  auto next = std::ranges::upper_bound(headers_, line, {}, &FunctionHeader::line);
  Function before = next == headers_.begin() ? Function() : extentOf(next[-1]);
  if (before.contains(line))
    return before;
  return {{.language = isAssembly_ ? Language::Assembly : Language::Other, .line = before.end},
          before.end,
          next == headers_.end() ? text_.lineCount() : next->line};
}

std::optional<Function> Functions::at(uint32_t line) const {
  Function scope = scopeAt(line);
  return scope.labelEnd > 0 ? std::optional(scope) : std::nullopt;
}

} // namespace filecheck::ir
