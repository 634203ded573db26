// Finds the functions of LLVM IR, MLIR, MIR and assembly, in an output or in a test's own code.
#pragma once

#include "core/host/source_function.h"

namespace filecheck::ir {

/// Kinds of output that are about a test's code, but are not code that a test is written in.
enum class Listing : uint8_t {
  None,
  Report,     ///< What an analysis prints.
  Tree,       ///< `-ast-dump`
  Json,       ///< `-ast-dump=json`
  Source,     ///< `-ast-print` and `-E`
  Coverage,   ///< `-dump-coverage-mapping`
  Spirv,      ///< Its functions are marked only by comments.
  Statements, ///< Messages and instructions, each of which is about one line of the test.
};

struct FunctionHeader {
  Language language = Language::Other;
  std::string_view name; ///< Without its `@` or quotes.
  uint32_t line = 0;
  uint32_t labelEnd = 0; ///< The column after `@name(` or `name:`.
  uint32_t labelBegin = 0;
  Listing listing = Listing::None;

  /// As its source spells it: in assembly, Darwin starts symbols with `_`, and AIX with a dot.
  std::string_view plainName() const {
    return name.substr(language == Language::Assembly && name.find_first_of("_.") == 0);
  }
};

struct Function : FunctionHeader {
  uint32_t body = 0; ///< The line after the header, which in a test may take several.
  uint32_t end = 0;  ///< The line after its last.

  bool contains(uint32_t other) const { return line <= other && other < end; }
};

/// It looks only at how lines start, until it is asked for the extent of a function.
class Functions {
public:
  explicit Functions(const Text &text);
  /// Those that the caller has found, in order.
  Functions(const Text &text, std::vector<Function> given);

  const std::vector<FunctionHeader> &headers() const { return headers_; }
  /// `header` is one of `headers()`.
  Function extentOf(const FunctionHeader &header) const;
  std::optional<Function> at(uint32_t line) const;
  /// The function at a line, or else the lines between two functions, as one without a name.
  Function scopeAt(uint32_t line) const;
  /// Whether `to` is past the end of a function that goes on after `from`.
  bool endsBetween(uint32_t from, uint32_t to) const;

private:
  const Text &text_;
  std::vector<FunctionHeader> headers_;
  std::vector<Function> given_;
  bool isAssembly_ = false;
};

/// A line of LLVM IR or MLIR without its comment.
std::string_view withoutComment(std::string_view line, Language language);

} // namespace filecheck::ir
