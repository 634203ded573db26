// Cuts a pattern into the words that a reviewer would compare.
#pragma once

#include "core/syntax/pattern.h"

#include <span>

namespace filecheck {

/// A bracket, a separator, a `{{.*}}`, or all that stands between those and blanks: `-4`, `i32*`,
/// `@a.b` and `%[[X]]` are one word each.
struct PatternWord {
  Span span;
  std::string shape;              ///< Its text without the names of variables: `%[[]]`.
  std::vector<uint32_t> mentions; ///< Indices into `Pattern::mentions`.
  bool hasBlock = false;

  bool isSeparator() const;
};

std::vector<PatternWord> wordsOf(const Pattern &pattern);

/// Whether it is `{{.*}}` or `{{.+}}`, and not the rest of a name such as `%{{.*}}`.
bool takesAnything(const Pattern &pattern, const Piece &piece);

/// The words with `X` for each name and variable, and `N` for each wildcard and, unless
/// `keepsNumbers`, each number.
std::string withoutNames(const Pattern &pattern, std::span<const PatternWord> words,
                         bool keepsNumbers = false);

/// What a line does, for a message: "`store`", or "calls of `@llvm.memcpy`". Else "a line".
std::string operationOf(std::string_view line);
std::string operationOf(const Pattern &pattern);

/// The same for a line as a whole: "a line with `store`", or "a call of `@unlock`".
std::string describeLine(const Pattern &pattern);

} // namespace filecheck
