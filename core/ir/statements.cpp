// An assembler does not say which line an instruction came from. If the test has as many as the
// output, they pair off. Otherwise those that are spelled alike, once on each side, are anchors,
// and between two anchors either the counts agree or one instruction became them all:
//
//   nop              nop               anchor
//   li a0, 0x12345   lui a0, 18        all that lies between
//                    addi a0, a0, 837
//   ret              ret               anchor
#include "core/ir/statements.h"

#include "core/ir/positions.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <map>

namespace filecheck::ir {
namespace {

/// Clang puts the line's number before the line that it quotes.
bool quotes(std::string_view shown, std::string_view line) {
  auto squeezed = [](std::string_view text) {
    std::string result(text);
    std::erase_if(result, isBlank);
    return result;
  };
  return !trim(line).empty() && squeezed(shown).ends_with(squeezed(line));
}

constexpr std::string_view encodingMark = "encoding: [";

struct Instruction {
  uint32_t line = 0;
  std::string_view text;  ///< Without its label and its comment.
  std::string_view bytes; ///< In an output, its encoding, if that is shown.
};

bool isLabelCharacter(char c) { return isWordCharacter(c) || c == '.' || c == '$'; }

/// Empty for a directive, an assignment, a label or a comment.
std::string_view instructionIn(std::string_view line) {
  line = trim(line);
  if (size_t end = leading(line, isLabelCharacter).size(); line.substr(end).starts_with(':'))
    line = trim(line.substr(end + 1));
  if (line.empty() || !(isAlphanumeric(line.front()) || line.front() == '{' || line.front() == '['))
    return {};
  for (std::string_view mark : {"//", "# ", "; ", "@ ", "! "})
    line = line.substr(0, line.find(mark));
  line = trim(line);
  return line == "{" ? "" : line;
}

/// `objdump` shows the bytes first: `1c: 0b 00 ret`.
std::string_view withoutBytes(std::string_view line) {
  for (line = trim(line);;) {
    std::string_view word = line.substr(0, line.find_first_of(" \t"));
    if (word.size() == line.size() || word.size() % 2 != 0 || word == "fadd" ||
        word.find_first_not_of("0123456789abcdef") != npos)
      return line;
    line = trim(line.substr(word.size()));
  }
}

std::vector<Instruction> instructionsOfTest(const Text &test, const CheckLines &lines) {
  std::vector<Instruction> found;
  for (uint32_t line = lines.first; line < std::min(lines.end, test.lineCount()); ++line)
    if (std::string_view text = instructionIn(test.line(line)); !text.empty())
      found.push_back({line, text});
  return found;
}

std::vector<Instruction> instructionsOfOutput(const Text &output) {
  bool showsEncodings = contains(output.bytes(), encodingMark);
  std::vector<Instruction> found;
  for (uint32_t number = 0; number < output.lineCount(); ++number) {
    std::string_view line = output.line(number);
    auto [text, encoding] = partsOf(line);
    if (!text.empty() && isBlank(line.front()) && showsEncodings != encoding.empty())
      found.push_back({number, line.substr(text.begin, text.size()),
                       encoding.empty() ? "" : line.substr(encoding.begin + encodingMark.size())});
  }
  return found;
}

/// What is left of an instruction or of bytes however they are spelled.
std::string spellingOf(std::string_view text) {
  std::string spelling;
  for (char c : text)
    if (isAlphanumeric(c))
      spelling += toLower(c);
  return spelling;
}

using Pair = std::pair<size_t, size_t>;

std::vector<Pair> anchorsOf(std::span<const Instruction> written,
                            std::span<const Instruction> shown, bool byBytes) {
  std::map<std::string, std::pair<std::vector<size_t>, std::vector<size_t>>> places;
  for (size_t index = 0; index < written.size(); ++index)
    places[spellingOf(written[index].text)].first.push_back(index);
  for (size_t index = 0; index < shown.size(); ++index)
    places[spellingOf(byBytes ? shown[index].bytes : shown[index].text)].second.push_back(index);
  std::vector<Pair> anchors;
  for (const auto &[spelling, both] : places)
    if (both.first.size() == 1 && both.second.size() == 1)
      anchors.emplace_back(both.first.front(), both.second.front());
  std::ranges::sort(anchors);
  // An alias can be printed as what another line spells, which shows in their order.
  std::vector<Pair> ordered;
  for (size_t index = 0; index < anchors.size(); ++index)
    if ((ordered.empty() || ordered.back().second < anchors[index].second) &&
        (index + 1 == anchors.size() || anchors[index].second < anchors[index + 1].second))
      ordered.push_back(anchors[index]);
  return ordered;
}

bool shareAMnemonic(std::span<const Instruction> written, std::span<const Instruction> shown) {
  auto mnemonic = [](const Instruction &each) { return leading(each.text, isAlphanumeric); };
  for (size_t index = 0; index < std::min(written.size(), shown.size()); ++index)
    if (equalIgnoringCase(mnemonic(written[index]), mnemonic(shown[index])))
      return true;
  return false;
}

} // namespace

InstructionParts partsOf(std::string_view line) {
  uint32_t address = addressEnd(line);
  std::string_view text = instructionIn(address ? withoutBytes(line.substr(address)) : line);
  if (text.empty())
    return {};
  auto begin = static_cast<uint32_t>(text.data() - line.data());
  auto end = static_cast<uint32_t>(line.size());
  return {{begin, begin + static_cast<uint32_t>(text.size())},
          {static_cast<uint32_t>(std::min<size_t>(line.find(encodingMark), end)), end}};
}

std::vector<Statement> pairMessages(const Text &test, const CheckLines &lines,
                                    std::string_view name, const Text &output) {
  std::vector<Statement> statements;
  bool isOurs = false; ///< The last message that stands alone.
  for (uint32_t number = 0; number < output.lineCount(); ++number) {
    std::optional<Message> message = readMessage(output.line(number));
    if (!message)
      continue;
    uint32_t line = lines.first + message->line - lines.numberOfFirst;
    bool isHere = lines.contains(line) && line < test.lineCount() &&
                  (message->file == name || quotes(output.line(number + 1), test.line(line)) ||
                   (message->follows && isOurs && message->file == "<stdin>"));
    isOurs = message->follows ? isOurs : isHere;
    if (isHere && !message->follows)
      statements.push_back({line, {}});
    if (isOurs && isHere)
      statements.back().output.push_back(number);
  }
  return statements;
}

std::vector<Statement> pairInstructions(const Text &test, const CheckLines &lines,
                                        const Text &output) {
  std::vector<Instruction> written = instructionsOfTest(test, lines);
  std::vector<Instruction> shown = instructionsOfOutput(output);
  if (written.empty() || shown.empty())
    return {};
  bool isDisassembly = startsWithAny(written.front().text, {"0x", "[0x"});
  std::vector<Pair> anchors = anchorsOf(written, shown, isDisassembly);
  if (anchors.empty() && !isDisassembly && !shareAMnemonic(written, shown) &&
      shown.front().bytes.empty())
    return {};

  std::vector<Statement> statements;
  auto add = [&](size_t from, size_t first, size_t end) {
    statements.push_back({written[from].line, {}});
    for (size_t index = first; index < end; ++index)
      for (uint32_t line = shown[index].line;
           line == shown[index].line || contains(output.line(line), " fixup "); ++line)
        statements.back().output.push_back(line);
  };
  anchors.emplace_back(written.size(), shown.size());
  Pair next{0, 0};
  for (auto [from, to] : anchors) {
    if (from - next.first == to - next.second)
      for (; next.first < from; ++next.first, ++next.second)
        add(next.first, next.second, next.second + 1);
    else if (from - next.first == 1 && to > next.second)
      add(next.first, next.second, to);
    if (from < written.size())
      add(from, to, to + 1);
    next = {from + 1, to + 1};
  }
  return statements;
}

} // namespace filecheck::ir
