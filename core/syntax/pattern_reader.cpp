#include "core/syntax/pattern_pool.h"

#include "core/syntax/numbers.h"
#include "core/text/characters.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck {
namespace {

using NodeKind = SyntaxNode::Kind;

constexpr std::array<std::pair<std::string_view, Term::Kind>, 6> functions{{
    {"add", Term::Kind::Add},
    {"sub", Term::Kind::Subtract},
    {"mul", Term::Kind::Multiply},
    {"div", Term::Kind::Divide},
    {"min", Term::Kind::Min},
    {"max", Term::Kind::Max},
}};

constexpr std::string_view numericSyntax =
    "a numeric block reads `[[#%format, NAME: expression]]`, where each part is optional";

// Nodes come after their children, so a block's parts are gathered until the block's own node.
class PatternReader {
public:
  PatternReader(Pattern &pattern, PatternPool &pool) : pattern_(pattern), pool_(pool) {}

  void read(std::span<const SyntaxNode> nodes) {
    pattern_.pieces.reserve(nodes.size() / 2 + 2);
    pattern_.mentions.reserve(nodes.size() / 3 + 1);
    for (const SyntaxNode &node : nodes)
      readNode(node);
    if (auto size = static_cast<uint32_t>(pattern_.text.size()); covered_ < size)
      addPiece(Piece::Kind::Broken, {size, size});
  }

private:
  struct OpenCall {
    Span name;
    size_t operandsBefore;
  };

  struct Block {
    Span regex;
    std::optional<Span> definition;
    NumericBlock number;
    std::vector<Span> operators;
    std::vector<OpenCall> calls;
    size_t operands = 0;
    bool broken = false;
  };

  void fail(Span span, std::string message, int status = 2) {
    block_.broken = true;
    if (!pattern_.error)
      pattern_.error = {span, std::move(message), status};
  }

  void readNode(const SyntaxNode &node) {
    std::string_view text = pattern_.slice(node.span);
    switch (node.kind) {
    case NodeKind::Text:
      return addPiece(Piece::Kind::Text, node.span);
    case NodeKind::RegexBlock:
      return addPiece(Piece::Kind::Regex, node.span);
    case NodeKind::Capture:
      return addPiece(Piece::Kind::Capture, node.span);
    case NodeKind::Use:
      return addPiece(Piece::Kind::Use, node.span);
    case NodeKind::LineBlock:
    case NodeKind::NumericBlock:
      readLiterals(node.kind == NodeKind::LineBlock);
      return addPiece(Piece::Kind::Number, node.span);
    case NodeKind::UnclosedBlock:
      fail(node.span, fmt::format("this `{}` has no `{}`", text.substr(0, 2),
                                  text.starts_with('{') ? "}}" : "]]"));
      return addPiece(Piece::Kind::Broken, node.span);
    case NodeKind::UnbalancedBlock:
      fail(node.span, "this `[[` meets a single `]` before its `]]`", 1);
      return addPiece(Piece::Kind::Broken, node.span);
    case NodeKind::MalformedBlock:
      fail(node.span, describeMalformed(text));
      return addPiece(Piece::Kind::Broken, node.span);
    case NodeKind::Regex:
      block_.regex = node.span;
      return;
    case NodeKind::Definition:
      block_.definition = node.span;
      return;
    case NodeKind::Error:
      return fail(node.span, std::string(numericSyntax));
    default:
      return readExpressionNode(node, text);
    }
  }

  void readExpressionNode(const SyntaxNode &node, std::string_view text) {
    switch (node.kind) {
    case NodeKind::Format:
      return readFormat(node.span, text);
    case NodeKind::Variable:
      return addOperand(Term::Kind::Variable, node.span);
    case NodeKind::PseudoVariable:
      if (text != "@LINE")
        fail(node.span, fmt::format("there is no `{}`; the only pseudo variable is `@LINE`", text));
      return addOperand(Term::Kind::Line, node.span);
    case NodeKind::Number:
      return addOperand(Term::Kind::Literal, node.span);
    case NodeKind::Operator:
      return block_.operators.push_back(node.span);
    case NodeKind::Function:
      return block_.calls.push_back({node.span, block_.operands});
    case NodeKind::BinaryExpression:
      return readBinaryExpression(node.span);
    case NodeKind::CallExpression:
      return readCall(node.span);
    default:
      return;
    }
  }

  static std::string describeMalformed(std::string_view block) {
    std::string_view name = block.substr(2, block.size() - 4);
    name = name.substr(0, name.find(':'));
    if (name.empty())
      return "this block has no variable name";
    if (std::ranges::any_of(name, isBlank))
      return name.starts_with('@') ? "`[[@LINE+1]]` takes no spaces; `[[#@LINE + 1]]` does"
                                   : "a variable's name cannot hold a space";
    return fmt::format("`{}` is not a variable name; for plain brackets use `{{LITERAL}}`", name);
  }

  void readFormat(Span span, std::string_view text) {
    std::optional<NumberFormat> format = parseFormat(text);
    if (!format)
      return fail(span, "`#` needs a hexadecimal format, and a precision cannot be above 255");
    block_.number.format = *format;
    block_.number.formatIsExplicit = isLetter(text.back());
  }

  void addOperand(Term::Kind kind, Span span) {
    block_.number.expression.push_back({kind, span});
    ++block_.operands;
  }

  void addOperation(Term::Kind kind, Span span) {
    block_.number.expression.push_back({kind, span});
    --block_.operands;
  }

  void readBinaryExpression(Span span) {
    if (block_.broken)
      return;
    bool adds = pattern_.slice(block_.operators.back()) == "+";
    block_.operators.pop_back();
    addOperation(adds ? Term::Kind::Add : Term::Kind::Subtract, span);
  }

  void readCall(Span span) {
    if (block_.broken)
      return;
    OpenCall call = block_.calls.back();
    block_.calls.pop_back();
    std::string_view name = pattern_.slice(call.name);
    const auto *function =
        std::ranges::find(functions, name, &decltype(functions)::value_type::first);
    if (function == functions.end())
      fail(call.name,
           fmt::format("there is no function `{}`: try add, sub, mul, div, min or max", name));
    else if (block_.operands != call.operandsBefore + 2)
      fail(span, fmt::format("`{}` takes two arguments", name));
    else
      addOperation(function->second, span);
  }

  void readLiterals(bool decimalOnly) {
    for (Term &term : block_.number.expression) {
      if (term.kind != Term::Kind::Literal)
        continue;
      std::string_view text = pattern_.slice(term.span);
      term.radix = decimalOnly ? 10 : radixOf(text);
      if (!isNumber(text, term.radix))
        fail(term.span, fmt::format("`{}` is not a number in base {}", text, term.radix));
      else if (pattern_.mode.dialect->has64BitNumbers && !fitsIn64Bits(text, term.radix))
        fail(term.span,
             fmt::format("{} has no numbers above 64 bits", pattern_.mode.dialect->title));
    }
  }

  uint32_t addMention(Span name, bool numeric, Mention::Role role) {
    std::string_view text = pattern_.slice(name);
    VariableId variable = pool_.variable(text, numeric);
    auto definesIt = [&](const Mention &other) {
      return other.defines() && other.variable == variable;
    };
    if (role == Mention::Role::Use && !numeric && std::ranges::any_of(pattern_.mentions, definesIt))
      role = Mention::Role::BackReference;
    pattern_.mentions.push_back(
        {variable, name, static_cast<uint32_t>(pattern_.pieces.size()), role, text[0] == '$'});
    return pattern_.mentions.size() - 1;
  }

  void addPiece(Piece::Kind kind, Span span) {
    // The parser's own recovery can leave text outside any block.
    if (covered_ < span.begin)
      fail({covered_, span.begin}, std::string(numericSyntax));
    span.begin = covered_;
    covered_ = span.end;
    std::vector<Piece> &pieces = pattern_.pieces;
    if (kind == Piece::Kind::Text && !block_.broken && !pieces.empty() &&
        pieces.back().kind == kind) {
      pieces.back().span.end = span.end;
      return;
    }

    Piece piece{block_.broken ? Piece::Kind::Broken : kind, span, block_.regex};
    bool numeric = kind == Piece::Kind::Number || pattern_.slice(span).starts_with("[[#");
    for (Term &term : block_.number.expression)
      if (term.kind == Term::Kind::Variable)
        term.mention = addMention(term.span, numeric, Mention::Role::Use);
    if (block_.definition)
      piece.mention = addMention(*block_.definition, numeric, Mention::Role::Definition);
    if (piece.kind == Piece::Kind::Use)
      piece.mention = block_.number.expression.front().mention;
    if (piece.kind == Piece::Kind::Number) {
      piece.number = pattern_.numbers.size();
      block_.number.piece = pieces.size();
      pattern_.numbers.push_back(block_.number);
    }
    pieces.push_back(piece);

    // Keeping the expression's buffer saves an allocation for each use.
    std::vector<Term> terms = std::move(block_.number.expression);
    terms.clear();
    block_ = {.number = {.expression = std::move(terms)}};
  }

  Pattern &pattern_;
  PatternPool &pool_;
  Block block_;
  uint32_t covered_ = 0;
};

} // namespace

void readPieces(Pattern &pattern, std::span<const SyntaxNode> nodes, PatternPool &pool) {
  PatternReader(pattern, pool).read(nodes);
}

} // namespace filecheck
