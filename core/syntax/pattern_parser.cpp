#include "core/syntax/pattern_parser.h"

#include "core/text/characters.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <array>
#include <stdexcept>

extern "C" const TSLanguage *tree_sitter_filecheck();

namespace filecheck {
namespace {

using NodeKind = SyntaxNode::Kind;

// Which words head a directive depends on the call, so the grammar always gets this one.
constexpr std::string_view head = "A-NOT:";

constexpr std::array<std::pair<std::string_view, NodeKind>, 19> nodeNames{{
    {"text", NodeKind::Text},
    {"regex_block", NodeKind::RegexBlock},
    {"capture", NodeKind::Capture},
    {"use", NodeKind::Use},
    {"numeric_block", NodeKind::NumericBlock},
    {"line_block", NodeKind::LineBlock},
    {"unclosed_block", NodeKind::UnclosedBlock},
    {"unbalanced_block", NodeKind::UnbalancedBlock},
    {"malformed_block", NodeKind::MalformedBlock},
    {"regex", NodeKind::Regex},
    {"definition", NodeKind::Definition},
    {"variable", NodeKind::Variable},
    {"pseudo_variable", NodeKind::PseudoVariable},
    {"number", NodeKind::Number},
    {"format", NodeKind::Format},
    {"operator", NodeKind::Operator},
    {"binary_expression", NodeKind::BinaryExpression},
    {"function", NodeKind::Function},
    {"call_expression", NodeKind::CallExpression},
}};

// Bytes that the grammar cannot tell apart become one byte. Generated tests are full of lines that
// differ only in their numbers, and these then share a tree. It also keeps bytes that are not
// UTF-8, and line ends in a flag's value, away from the grammar.
char shapeOf(char c) {
  if (isDigit(c))
    return '0';
  return (c >= ' ' && c <= '~') || c == '\t' ? c : '~';
}

} // namespace

std::span<const SyntaxNode> PatternParser::parse(std::string_view pattern) {
  shape_.assign(head).append(pattern.size(), ' ');
  std::ranges::transform(pattern, shape_.begin() + head.size(), shapeOf);
  auto found = trees_.find(shape_);
  if (found == trees_.end())
    found = trees_.emplace(shape_, parseShape(shape_)).first;
  return found->second;
}

void PatternParser::start() {
  const TSLanguage *language = tree_sitter_filecheck();
  parser_.reset(ts_parser_new(), ts_parser_delete);
  if (!ts_parser_set_language(parser_.get(), language))
    throw std::runtime_error("the tree-sitter library cannot load the grammar's ABI version");
  kindOfSymbol_.resize(ts_language_symbol_count(language));
  for (auto [name, kind] : nodeNames)
    kindOfSymbol_[ts_language_symbol_for_name(language, name.data(), name.size(), true)] = kind;
}

std::vector<SyntaxNode> PatternParser::parseShape(std::string_view line) {
  if (!parser_)
    start();
  std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_string(parser_.get(), nullptr, line.data(), line.size()), ts_tree_delete);
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree.get()));

  std::vector<SyntaxNode> nodes;
  auto offset = [](uint32_t byte) -> uint32_t {
    return std::max<size_t>(byte, head.size()) - head.size();
  };
  do {
    while (ts_tree_cursor_goto_first_child(&cursor)) {
    }
    do {
      TSNode node = ts_tree_cursor_current_node(&cursor);
      TSSymbol symbol = ts_node_symbol(node);
      bool broken = symbol >= kindOfSymbol_.size() || ts_node_is_missing(node);
      if (NodeKind kind = broken ? NodeKind::Error : kindOfSymbol_[symbol];
          kind != NodeKind::Ignored)
        nodes.push_back({kind, {offset(ts_node_start_byte(node)), offset(ts_node_end_byte(node))}});
    } while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor));
  } while (ts_tree_cursor_current_node(&cursor).id != ts_tree_root_node(tree.get()).id);
  ts_tree_cursor_delete(&cursor);
  return nodes;
}

} // namespace filecheck
