// Semantic tokens for the directives that some call reads.
#include "core/features/views/views.h"
#include "server/lsp/encoding/unicode.h"
#include "server/lsp/handlers/all.h"

#include <array>

namespace filecheck::lsp {
namespace {

enum TokenType : uint8_t {
  KeywordToken,
  StringToken,
  RegexpToken,
  VariableToken,
  NumberToken,
  OperatorToken
};
constexpr std::array tokenTypeNames{"keyword",  "string", "regexp",
                                    "variable", "number", "operator"};

/// VS Code takes tokens from one server only, and even an empty list of ours would win.
bool hasOwnServer(std::string_view languageId) {
  constexpr auto languages = std::to_array<std::string_view>(
      {"c", "cpp", "objective-c", "objective-cpp", "objc", "objcpp", "cuda-cpp", "cuda", "rust",
       "swift", "python", "go", "java", "csharp", "javascript", "typescript", "lua", "zig"});
  return std::ranges::count(languages, languageId) > 0;
}

TokenType tokenTypeOf(Highlight::Kind kind) {
  switch (kind) {
  case Highlight::Kind::Head:
    return KeywordToken;
  case Highlight::Kind::Text:
    return StringToken;
  case Highlight::Kind::Regex:
    return RegexpToken;
  case Highlight::Kind::Number:
    return NumberToken;
  case Highlight::Kind::Punctuation:
    return OperatorToken;
  default:
    return VariableToken;
  }
}

Json tokensOnLines(const Query &query, uint32_t firstLine, uint32_t endLine) {
  if (hasOwnServer(query.file.languageId) || query.document().calls().empty())
    return nullptr;
  const Text &text = query.file.text();
  std::vector<uint32_t> data;
  Position last;
  for (const auto &[range, kind] : highlights(query.document(), firstLine, endLine)) {
    Position from = range.start.line == last.line ? last : Position{range.start.line, 0};
    data.insert(data.end(),
                {range.start.line - last.line, utf16Length(text.slice({from, range.start})),
                 utf16Length(text.slice(range)), tokenTypeOf(kind),
                 kind == Highlight::Kind::Definition});
    last = range.start;
  }
  Json tokens;
  tokens["data"] = data;
  return tokens;
}

} // namespace

void addSemanticTokens(Features &features) {
  Json &provider = features.capabilities["semanticTokensProvider"];
  provider["legend"]["tokenTypes"] = tokenTypeNames;
  provider["legend"]["tokenModifiers"] = Json::array({"declaration"});
  provider["full"] = provider["range"] = true;
  features.onDocument("textDocument/semanticTokens/full",
                      [](Query &query) { return tokensOnLines(query, 0, UINT32_MAX); });
  features.onDocument("textDocument/semanticTokens/range", [](Query &query) {
    return tokensOnLines(query, query.range().start.line, query.range().end.line + 1);
  });
}

} // namespace filecheck::lsp
