// Any check file reads into patterns that cover their text, and any output can be matched,
// explained and hovered. The input is flags, checks and output, with a NUL between them.
#include "core/diagnose.h"
#include "core/features/navigation/hover.h"
#include "core/features/rename/rename.h"
#include "core/match/trace.h"

#include <cstdlib>

using namespace filecheck;

namespace {

void require(bool condition) {
  if (!condition)
    std::abort();
}

std::string takeLastPart(std::string_view &input) {
  size_t end = input.rfind('\0');
  std::string part(input.substr(end + 1));
  input = input.substr(0, end == std::string_view::npos ? 0 : end);
  return part;
}

void checkPieces(const Pattern &pattern) {
  uint32_t covered = 0;
  for (const Piece &piece : pattern.pieces) {
    require(piece.span.begin == covered && piece.span.end >= covered);
    require(piece.kind != Piece::Kind::Broken || pattern.error);
    covered = piece.span.end;
  }
  require(covered == pattern.text.size());
  for (const Mention &mention : pattern.mentions)
    require(!mention.name.empty() &&
            pattern.pieces.at(mention.piece).span.touches(mention.name.end));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string_view input(reinterpret_cast<const char *>(data), size);
  auto text = std::make_shared<Text>("CHECK:" + takeLastPart(input));
  std::vector<CallOutput> outputs{{std::make_shared<Output>(takeLastPart(input) + "\n")}};
  std::vector<std::string> words = splitOptions(input);
  words.emplace_back("checks");
  auto document = std::make_shared<Document>(
      text, std::vector<Call>{{.commandLine = parseCommandLine(words), .flagsConfirmed = true}});
  for (const Directive &directive : document->checks(0).directives)
    checkPieces(*directive.pattern);

  Analysis analysis = analyse(document, outputs);
  bool hasError = false;
  for (const Diagnostic &diagnostic : diagnose(analysis)) {
    require(diagnostic.range.start <= diagnostic.range.end);
    require(diagnostic.range.end <= text->lineRange(diagnostic.range.end.line).end);
    hasError |= diagnostic.severity == Severity::Error;
  }
  // The editor shows an error just when FileCheck would fail.
  require(hasError == (analysis.results[0].status != 0));

  Position position = text->positionOf(size % (text->size() + 1));
  hover(analysis, position);
  rename(*document, position, "V");
  return 0;
}
