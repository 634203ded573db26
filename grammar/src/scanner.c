// The tokens that need lookahead: words that head a directive, and the extent of pattern blocks.
#include "tree_sitter/parser.h"

#include <string.h>

// In the order of `externals` in grammar.js.
enum Token {
  Prefix,
  RunKeyword,
  ConditionKeyword,
  CommentKeyword,
  Prose,
  Text,
  RegexOpen,
  BlockRegex,
  CaptureOpen,
  CaptureRegex,
  UseOpen,
  NumericOpen,
  LineOpen,
  UnclosedOpen,
  UnbalancedOpen,
  MalformedBlock,
  ErrorRecovery,
};

static bool isUpper(int32_t c) { return c >= 'A' && c <= 'Z'; }
static bool isLower(int32_t c) { return c >= 'a' && c <= 'z'; }
static bool isDigit(int32_t c) { return c >= '0' && c <= '9'; }
static bool startsName(int32_t c) { return isUpper(c) || isLower(c) || c == '_'; }
static bool continuesName(int32_t c) { return startsName(c) || isDigit(c); }
static bool continuesPrefix(int32_t c) { return continuesName(c) || c == '-'; }

static void advance(TSLexer *lexer) { lexer->advance(lexer, false); }

static bool atLineEnd(TSLexer *lexer) {
  return lexer->lookahead == '\n' || lexer->lookahead == '\r' ||
         (lexer->lookahead == 0 && lexer->eof(lexer));
}

static bool eat(TSLexer *lexer, int32_t c) {
  if (lexer->lookahead != c)
    return false;
  advance(lexer);
  return true;
}

static bool emit(TSLexer *lexer, enum Token token) {
  lexer->result_symbol = token;
  return true;
}

static bool emitToHere(TSLexer *lexer, enum Token token) {
  lexer->mark_end(lexer);
  return emit(lexer, token);
}

// Heads of directives

static bool isOneOf(const char *word, const char *const *words) {
  while (*words && strcmp(word, *words) != 0)
    ++words;
  return *words != NULL;
}

static bool isSuffix(const char *word) {
  static const char *const suffixes[] = {"-NEXT", "-SAME", "-EMPTY", "-NOT", "-DAG", "-LABEL", 0};
  if (strncmp(word, "-COUNT-", 7) == 0)
    return word[7] && !word[7 + strspn(word + 7, "0123456789")];
  return isOneOf(word, suffixes);
}

// Only a RUN line can say which words are prefixes, so this goes by convention.
static enum Token classifyHead(const char *word) {
  static const char *const run[] = {"RUN", "DEFINE", "REDEFINE", 0};
  static const char *const conditions[] = {"REQUIRES", "UNSUPPORTED", "XFAIL", "ALLOW_RETRIES", 0};
  static const char *const remarks[] = {"NOTE", "TODO", "FIXME", "XXX", "HACK", 0};
  if (isOneOf(word, run))
    return RunKeyword;
  if (isOneOf(word, conditions))
    return ConditionKeyword;
  if (strcmp(word, "COM") == 0)
    return CommentKeyword;
  if (!isUpper(word[0]) || isOneOf(word, remarks))
    return Prose;
  bool hasLower = strpbrk(word, "abcdefghijklmnopqrstuvwxyz") != NULL;
  return !hasLower || strncmp(word, "CHECK", 5) == 0 ? Prefix : Prose;
}

static bool eatModifier(TSLexer *lexer) {
  if (!eat(lexer, '{'))
    return false;
  while (isUpper(lexer->lookahead) || lexer->lookahead == ' ' || lexer->lookahead == ',')
    advance(lexer);
  return eat(lexer, '}');
}

static bool scanHead(TSLexer *lexer) {
  if (atLineEnd(lexer))
    return false;
  if (!continuesPrefix(lexer->lookahead)) {
    while (!atLineEnd(lexer) && !continuesPrefix(lexer->lookahead))
      advance(lexer);
    return emitToHere(lexer, Prose);
  }

  char word[128] = "";
  size_t size = 0;
  size_t suffix = 0;
  for (; continuesPrefix(lexer->lookahead); advance(lexer)) {
    // The prefix may end at this dash, and a token cannot be shortened later.
    if (lexer->lookahead == '-' && strcmp(word + suffix, "-COUNT") != 0) {
      lexer->mark_end(lexer);
      suffix = size;
    }
    if (size + 1 < sizeof word)
      word[size++] = (char)lexer->lookahead;
  }
  bool hasSuffix = suffix > 0 && isSuffix(word + suffix);
  if (!hasSuffix)
    lexer->mark_end(lexer);

  bool hasBrace = lexer->lookahead == '{';
  if ((hasBrace && !eatModifier(lexer)) || !eat(lexer, ':'))
    return emitToHere(lexer, Prose);
  if (hasSuffix || hasBrace)
    return emit(lexer, Prefix);
  return emit(lexer, lexer->lookahead == ':' ? Prose : classifyHead(word)); // `A::b` is C++.
}

// Blocks

// Stops after the `]]` that ends a block. Returns `closed`, or the token for a block with no end.
static enum Token skipBracketBlock(TSLexer *lexer, enum Token closed, bool markBeforeEnd) {
  for (unsigned depth = 0; !atLineEnd(lexer);) {
    int32_t c = lexer->lookahead;
    if (c == ']' && depth == 0) {
      if (markBeforeEnd)
        lexer->mark_end(lexer);
      advance(lexer);
      return eat(lexer, ']') ? closed : UnbalancedOpen;
    }
    advance(lexer);
    if (c == '\\' && !atLineEnd(lexer))
      advance(lexer);
    depth += (c == '[') - (c == ']');
  }
  return UnclosedOpen;
}

static bool skipRegexBlock(TSLexer *lexer, bool markBeforeEnd) {
  while (!atLineEnd(lexer)) {
    bool brace = lexer->lookahead == '}';
    if (brace && markBeforeEnd)
      lexer->mark_end(lexer);
    advance(lexer);
    if (brace && lexer->lookahead == '}')
      return true;
  }
  return false;
}

// Reads as much of a block as tells its kind.
static enum Token classifyBracketBlock(TSLexer *lexer) {
  if (lexer->lookahead == '#')
    return NumericOpen;
  if (eat(lexer, '@')) {
    while (continuesPrefix(lexer->lookahead) || lexer->lookahead == '+')
      advance(lexer);
    return lexer->lookahead == ']' ? LineOpen : MalformedBlock;
  }
  eat(lexer, '$');
  if (!startsName(lexer->lookahead))
    return MalformedBlock;
  while (continuesName(lexer->lookahead))
    advance(lexer);
  if (lexer->lookahead == ':')
    return CaptureOpen;
  return lexer->lookahead == ']' ? UseOpen : MalformedBlock;
}

// Called between the two characters that open a block.
static bool scanOpening(TSLexer *lexer, int32_t bracket) {
  lexer->mark_end(lexer);
  advance(lexer);
  if (bracket == '[' && lexer->lookahead == '[')
    return emit(lexer, Text); // The first of three brackets is text.
  lexer->mark_end(lexer);
  if (bracket == '{')
    return emit(lexer, skipRegexBlock(lexer, false) ? RegexOpen : UnclosedOpen);
  enum Token token = skipBracketBlock(lexer, classifyBracketBlock(lexer), false);
  return token == MalformedBlock ? emitToHere(lexer, token) : emit(lexer, token);
}

static bool scanPiece(TSLexer *lexer) {
  bool hasText = false;
  for (; !atLineEnd(lexer); hasText = true) {
    int32_t c = lexer->lookahead;
    bool bracket = c == '[' || c == '{';
    if (bracket)
      lexer->mark_end(lexer);
    advance(lexer);
    if (bracket && lexer->lookahead == c)
      return hasText ? emit(lexer, Text) : scanOpening(lexer, c);
  }
  return hasText && emitToHere(lexer, Text);
}

static bool scanBlockRegex(TSLexer *lexer) {
  if (eat(lexer, '}') && lexer->lookahead == '}')
    return false;
  return skipRegexBlock(lexer, true) && emit(lexer, BlockRegex);
}

bool tree_sitter_filecheck_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
  (void)state;
  if (valid[ErrorRecovery])
    return false;
  if (valid[BlockRegex])
    return scanBlockRegex(lexer);
  if (valid[CaptureRegex])
    return lexer->lookahead != ']' && skipBracketBlock(lexer, CaptureRegex, true) == CaptureRegex &&
           emit(lexer, CaptureRegex);
  if (valid[Text])
    return scanPiece(lexer);
  return valid[Prose] && scanHead(lexer);
}

// The scanner keeps no state.

void *tree_sitter_filecheck_external_scanner_create(void) { return NULL; }

void tree_sitter_filecheck_external_scanner_destroy(void *state) { (void)state; }

unsigned tree_sitter_filecheck_external_scanner_serialize(void *state, char *buffer) {
  (void)state, (void)buffer;
  return 0;
}

void tree_sitter_filecheck_external_scanner_deserialize(void *state, const char *buffer,
                                                        unsigned size) {
  (void)state, (void)buffer, (void)size;
}
