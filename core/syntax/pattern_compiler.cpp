#include "core/syntax/pattern_pool.h"

#include "core/syntax/numbers.h"
#include "core/text/blanks.h"

#include <fmt/format.h>

namespace filecheck {
namespace {

class PatternCompiler {
public:
  PatternCompiler(Pattern &pattern, PatternPool &pool)
      : pattern_(pattern), pool_(pool), dialect_(*pattern.mode.dialect),
        builder_(pattern.mode.ignoreCase, pattern.pieces.size() + 2 * pattern.mentions.size() + 2) {
  }

  void compile() {
    if (pattern_.mode.emptyLine) {
      builder_.addLiteral("\n");
      builder_.addAnchor(regex::Anchor::LineEnd);
    }
    // Python's checks only that the match ends its line.
    if (pattern_.mode.fullLines && (!dialect_.isPython || dialect_.takesWholeLines)) {
      builder_.addAnchor(regex::Anchor::LineStart);
      addPadding();
    }
    for (Piece &piece : pattern_.pieces)
      if (!addPiece(piece))
        break;
    if (pattern_.mode.fullLines) {
      addPadding();
      builder_.addAnchor(regex::Anchor::LineEnd);
    }
    pattern_.program = builder_.finish();
  }

private:
  // The reader's error, if any, is further right, and FileCheck reports the leftmost.
  bool fail(Span span, std::string message) {
    pattern_.error = {span, std::move(message)};
    return false;
  }

  /// Valid until the next call.
  std::string_view canonical(Span span) {
    std::string_view text = pattern_.slice(span);
    if (pattern_.mode.strictWhitespace ||
        (text.find('\t') == std::string_view::npos && text.find("  ") == std::string_view::npos))
      return text;
    return collapsed_ = collapseBlanks(text);
  }

  void addPadding() {
    if (!pattern_.mode.strictWhitespace)
      builder_.addRegex(pool_.wildcard(" *", false).regex);
  }

  bool addPiece(Piece &piece) {
    switch (piece.kind) {
    case Piece::Kind::Text:
      builder_.addLiteral(canonical(piece.span));
      return true;
    case Piece::Kind::Use:
      return addUse(piece);
    case Piece::Kind::Broken:
      return false;
    default:
      break;
    }
    // FileCheck also puts `{{}}` in a group when a `|` follows anywhere, and that takes a number.
    bool grouped =
        piece.mention != none || (piece.kind == Piece::Kind::Regex &&
                                  (dialect_.groupsEveryRegex ||
                                   pattern_.text.find('|', piece.span.begin) != std::string::npos));
    uint32_t group = grouped ? builder_.openGroup() : 0;
    bool valid = piece.kind == Piece::Kind::Number ? addNumber(piece) : addRegex(piece);
    if (grouped) {
      builder_.closeGroup(group);
      piece.slot = builder_.slotOf(group);
    }
    return valid;
  }

  bool addUse(const Piece &piece) {
    const Mention &use = pattern_.mentions[piece.mention];
    if (use.role == Mention::Role::Use) {
      builder_.addHole(piece.mention);
      return true;
    }
    const Mention *definition = &use;
    while (!definition->defines() || definition->variable != use.variable)
      --definition;
    uint32_t group = builder_.groupAt(pattern_.pieces[definition->piece].slot);
    if (group > dialect_.maxBackReference)
      return fail(use.name, fmt::format("`{}` is defined in group {} of this line, and FileCheck "
                                        "can refer back to only the first {}",
                                        pattern_.nameOf(use), group, dialect_.maxBackReference));
    builder_.addBackReference(group);
    return true;
  }

  bool addNumber(Piece &piece) {
    const NumericBlock &number = pattern_.numbers[piece.number];
    if (number.expression.empty())
      addWildcard(piece, pool_.wildcard(wildcardFor(number.format), pattern_.mode.ignoreCase));
    else
      builder_.addHole(pattern_.mentions.size() + piece.number);
    return true;
  }

  bool addRegex(Piece &piece) {
    if (piece.body.empty())
      return piece.kind == Piece::Kind::Capture || dialect_.isPython ||
             fail(piece.span, "a regex cannot be empty");
    const auto &wildcard =
        pool_.wildcard(canonical(piece.body), pattern_.mode.ignoreCase,
                       dialect_.isPython ? regex::Flavor::Python : regex::Flavor::Posix);
    if (const auto &error = wildcard.regex.error) {
      uint32_t offset = pattern_.mode.strictWhitespace
                            ? error->offset
                            : uncollapsedOffset(pattern_.slice(piece.body), error->offset);
      return fail({piece.body.begin + offset, piece.body.end},
                  fmt::format("invalid regex: {}", error->message));
    }
    addWildcard(piece, wildcard);
    return true;
  }

  void addWildcard(Piece &piece, const PatternPool::Wildcard &wildcard) {
    piece.wildcard = &wildcard.program;
    builder_.addRegex(wildcard.regex);
  }

  Pattern &pattern_;
  PatternPool &pool_;
  const CheckDialect &dialect_;
  regex::ProgramBuilder builder_;
  std::string collapsed_;
};

} // namespace

void compile(Pattern &pattern, PatternPool &pool) { PatternCompiler(pattern, pool).compile(); }

} // namespace filecheck
