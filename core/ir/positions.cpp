#include "core/ir/positions.h"

#include "core/ir/listings.h"
#include "core/text/substrings.h"

#include <charconv>

namespace filecheck::ir {
namespace {

constexpr std::string_view fixItStart = "fix-it:\"";

Span spanBetween(size_t begin, size_t end) {
  return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)};
}

/// The number that starts at a column. Its span is empty if there is none.
Mask lineNumberAt(std::string_view line, size_t at) {
  std::string_view digits = leading(line.substr(at), isDigit);
  Mask mask{spanBetween(at, at + digits.size()), "{{[0-9]+}}"};
  std::from_chars(line.data() + at, line.data() + at + digits.size(), mask.testLine);
  return mask;
}

/// The lines of each `{12:5-12:9}` that comes right at a column.
void maskRanges(std::string_view line, size_t at, std::vector<Mask> &masks) {
  while (line.substr(at).starts_with('{')) {
    size_t dash = line.find('-', at);
    size_t close = line.find('}', at);
    if (close == npos || dash > close)
      return;
    masks.push_back(lineNumberAt(line, at + 1));
    masks.push_back(lineNumberAt(line, dash + 1));
    at = close + 1;
  }
}

std::vector<Mask> masksOfStatement(std::string_view line) {
  std::vector<Mask> masks;
  std::optional<Message> message = readMessage(line);
  if (!message) {
    if (uint32_t end = addressEnd(line); end > 0)
      masks.push_back({spanBetween(0, std::min(line.find_first_not_of(" \t", end), line.size()))});
  } else if (line.starts_with(fixItStart)) {
    masks.push_back({spanBetween(fixItStart.size(), message->digits.begin - 3), "{{.*}}"});
    maskRanges(line, message->digits.begin - 1, masks);
  } else {
    masks = {{{0, message->digits.begin - 1}}, lineNumberAt(line, message->digits.begin)};
    // Elsewhere a column is not worth a check, but here it is what the message points at.
    if (Span column = lineNumberAt(line, message->digits.end + 1).span;
        line.substr(column.end).starts_with(':') && !column.empty()) {
      masks.push_back({column, line.substr(column.begin, column.size())});
      maskRanges(line, column.end + 1, masks);
    }
  }
  return masks;
}

/// `Gap,File 0, 5:9 -> 6:2 = #1`. The other files are macros and headers.
std::vector<Mask> masksOfRegion(std::string_view line) {
  size_t arrow = line.find(" -> ");
  if (arrow == npos)
    return {};
  std::vector<Mask> masks{lineNumberAt(line, line.rfind(' ', arrow - 1) + 1),
                          lineNumberAt(line, arrow + 4)};
  if (!contains(line, "File 0,"))
    masks.front().testLine = masks.back().testLine = 0;
  return masks;
}

/// `VarDecl 0x5a8 <col:3, line:9:5> col:5 x 'int'`: from the address to the last position.
std::vector<Mask> masksOfNode(std::string_view line) {
  size_t begin = line.find(' ', nodeColumn(line));
  size_t end = line.find(" <", begin);
  if (end == npos || !line.substr(begin).starts_with(" 0x") || line.find('\'', begin) < end)
    return {};
  int depth = 0;
  do {
    ++end;
    depth += (line[end] == '<') - (line[end] == '>');
  } while (depth > 0 && end + 1 < line.size());
  ++end;
  std::string_view next = line.substr(end, line.find(' ', end + 1) - end);
  if (contains(next, ":") && isDigit(next.back()))
    end += next.size();
  // Whether a declaration is used depends on the rest of the test.
  for (std::string_view use : {" used ", " referenced "})
    if (line.substr(end).starts_with(use) && contains(line.substr(0, begin), "Decl") &&
        !contains(line.substr(0, begin), "Var"))
      end += use.size() - 1;
  return {{spanBetween(begin + 1, end), "{{.*}}"}};
}

/// `"id": "0x5a8",`
std::vector<Mask> masksOfJson(std::string_view line) {
  size_t at = line.find(": \"0x");
  if (at == npos ||
      !containsAny(line.substr(0, at), {"id\"", "Id\"", "Decl\"", "\"temp\"", "sizeExpr"}))
    return {};
  return {{spanBetween(at + 5, line.rfind('"')), "{{[0-9a-f]+}}"}};
}

} // namespace

std::optional<Message> readMessage(std::string_view line) {
  Message message;
  size_t fileEnd = npos;
  if (line.starts_with(fixItStart)) {
    fileEnd = line.find("\":{");
    if (fileEnd == npos)
      return std::nullopt;
    message.follows = true;
  } else {
    // The severity follows the position, but in MIR's and llc's messages it comes first.
    size_t severity = npos;
    for (std::string_view word : {"error: ", "warning: ", "remark: ", "note: "})
      severity = std::min(severity, line.find(word));
    if (severity == npos)
      return std::nullopt;
    message.follows = line.substr(severity).starts_with("note");
    for (fileEnd = line.find(':'); fileEnd != npos; fileEnd = line.find(':', fileEnd + 1))
      if (uint32_t end = lineNumberAt(line, fileEnd + 1).span.end;
          end > fileEnd + 1 && line.substr(end).starts_with(':'))
        break;
    if (fileEnd == npos || (severity > 0 && severity < fileEnd))
      return std::nullopt;
  }
  Mask number = lineNumberAt(line, fileEnd + (line.starts_with(fixItStart) ? 3 : 1));
  std::string_view path = line.substr(0, fileEnd);
  message.file = path.substr(path.find_last_of("/\\ \"") + 1);
  message.line = number.testLine;
  message.digits = number.span;
  return message.line > 0 ? std::optional(message) : std::nullopt;
}

uint32_t addressEnd(std::string_view line) {
  size_t begin = line.find_first_not_of(" \t");
  size_t colon = line.find_first_not_of("0123456789abcdef", begin);
  return colon != npos && colon > begin && line.substr(colon).starts_with(": ") ? colon + 1 : 0;
}

std::vector<Mask> masksOf(std::string_view line, const Function &function) {
  switch (function.listing) {
  case Listing::Tree:
    return masksOfNode(line);
  case Listing::Json:
    return masksOfJson(line);
  case Listing::Coverage:
    return masksOfRegion(line);
  case Listing::Statements:
    return masksOfStatement(line);
  default:
    return {};
  }
}

} // namespace filecheck::ir
