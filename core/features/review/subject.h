// A passing test, seen function by function: what its checks are about, and where they matched.
#pragma once

#include "core/features/review/review.h"
#include "core/ir/function_index.h"
#include "core/match/pattern_searcher.h"

#include <map>

namespace filecheck::reviewing {

/// The directives from one that opens a function of the output up to the last that matches in it.
struct FunctionChecks {
  const ir::Function *function = nullptr;
  DirectiveSpan directives;
};

class ReviewedCall {
public:
  ReviewedCall(const Analysis &analysis, size_t call, std::span<const SourceFunction> sources);

  /// Null for a NOT.
  const Search *placeOf(uint32_t directive) const;
  /// The output line on which a directive's match starts.
  uint32_t lineOf(uint32_t directive) const {
    return trace.lineOf(placeOf(directive)->match.begin);
  }
  /// Whether a directive matches on a line of the output in `lines`.
  bool checksAnyOf(LineSpan lines) const;
  /// The function whose checks a directive is among, or null.
  const FunctionChecks *groupOf(uint32_t directive) const;
  /// The checks that open a function of the output, or null.
  const FunctionChecks *groupOf(const ir::Function *function) const;
  /// In the test.
  LineSpan linesOf(const FunctionChecks &group) const {
    return {directives[group.directives.begin].line, directives[group.directives.end - 1].line + 1};
  }
  /// The index of the test's own function that became `function`, or `none`.
  uint32_t sourceOf(const ir::Function *function) const;
  /// Whether nothing else says what its function, or else the whole output, has to contain.
  bool isOnlyCheck(uint32_t directive) const;
  /// On how many lines other than headers the output refers to a symbol such as `@f`.
  size_t usesOf(std::string_view symbol) const;

  /// A quick guess at whether the ordered ones among `span` match in turn in `text`, after `from`.
  /// It stops early once they are back at their old places. Only `survives` is exact.
  bool mayMatch(DirectiveSpan span, std::string_view text, uint32_t from) const;

  OutputChange replacing(Span span, std::string text) const;
  OutputChange deleting(uint32_t line) const;
  OutputNote note(Span span, std::string message) const;

  size_t call;
  const Trace &trace;
  const std::vector<Directive> &directives;
  const Text &output; ///< Canonical.
  ir::FunctionIndex functions;
  std::vector<FunctionChecks> groups;
  /// For each of the test's own functions, the one that it became, or null if that is not clear.
  std::vector<const ir::Function *> compiled;

private:
  void findGroups();

  std::vector<uint32_t> checkedLines_;     ///< In order.
  std::vector<uint32_t> groupOfFunction_;  ///< By index in `functions`.
  std::vector<uint32_t> sourceOfFunction_; ///< Likewise.
  mutable std::optional<std::map<std::string_view, size_t>> uses_;
};

struct Subject {
  Subject(const Analysis &analysis, const ReviewOptions &options);

  bool wants(std::string_view code, uint32_t line) const;
  /// False if the test has no function of its own.
  bool isWrittenIn(Language language) const {
    return !sources.empty() && sources.front().language == language;
  }
  /// The index of the test's own function that has a line, or `none`.
  uint32_t sourceAt(uint32_t line) const;
  /// How often the test's own code has a word or a number, which the tool may have just copied.
  size_t timesInCode(std::string_view word) const;
  /// Whether a function's name, or the remarks in and above it, have a word that starts so.
  bool remarksSay(uint32_t source, std::initializer_list<std::string_view> starts) const;

  const Analysis &analysis;
  const Document &document;
  const Text &text;
  const ReviewOptions &options;
  std::vector<SourceFunction> sources;
  std::vector<std::unique_ptr<const ReviewedCall>> calls; ///< Those that pass, each trace once.

private:
  mutable std::optional<std::map<std::string_view, size_t>> codeWords_;
};

/// Whether a pattern asks for a return, in any language, and for no particular value.
bool isBareReturn(std::string_view pattern);

/// Whether a call of `analysis` passes on its output with the change.
bool survives(const Analysis &analysis, const OutputChange &change);

/// "still passes if output line 14 reads `ret i32 128`", for a change within a line or a deletion.
std::string stillPasses(const Analysis &analysis, const OutputChange &change);

} // namespace filecheck::reviewing
