// The bridge to the tree-sitter grammar, which is the only parser of pattern syntax.
#pragma once

#include "core/text/position.h"
#include "core/text/string_map.h"

#include <memory>
#include <span>
#include <vector>

struct TSParser;

namespace filecheck {

/// A named node of the grammar.
struct SyntaxNode {
  enum class Kind : uint8_t {
    Ignored,
    Text,
    RegexBlock,
    Capture,
    Use,
    NumericBlock,
    LineBlock,
    UnclosedBlock,
    UnbalancedBlock,
    MalformedBlock,
    Regex,
    Definition,
    Variable,
    PseudoVariable,
    Number,
    Format,
    Operator,
    BinaryExpression,
    Function,
    CallExpression,
    Error,
  };

  Kind kind = Kind::Ignored;
  Span span;
};

class PatternParser {
public:
  /// The nodes of a pattern's tree, each after its children. They last as long as the parser.
  std::span<const SyntaxNode> parse(std::string_view pattern);

private:
  std::vector<SyntaxNode> parseShape(std::string_view line);
  void start();

  std::shared_ptr<TSParser> parser_;
  std::vector<SyntaxNode::Kind> kindOfSymbol_;
  StringMap<std::vector<SyntaxNode>> trees_;
  std::string shape_;
};

} // namespace filecheck
