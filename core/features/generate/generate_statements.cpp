// Checks that go right below the line that they are about:
//
//   add x0, x1, #4096
//   // CHECK: add x0, x1, #1, lsl #12 // encoding: [0x20,0x04,0x40,0x91]
//   add x0, x1, w2
//   // CHECK: :[[@LINE-1]]:13: error: too few operands for instruction
#include "core/edit/insertion.h"
#include "core/edit/placement.h"
#include "core/features/generate/generate.h"
#include "core/ir/statements.h"
#include "core/script/script.h"
#include "core/text/characters.h"

#include <algorithm>

namespace filecheck {
namespace {

/// What goes in at one place.
struct Placed {
  Drafts whole;
  /// For calls that share a prefix although only some show encodings: each instruction, and then
  /// its encoding.
  std::vector<Drafts> parts;
  Drafts others; ///< The whole lines of the calls that have no parts.
};

/// By the line that they go in before.
using PlacedDrafts = std::map<uint32_t, Placed>;

void draftParts(PatternWriter &writer, size_t call, std::span<const uint32_t> shown,
                std::vector<Drafts> &parts) {
  const Text &output = writer.trace().text();
  size_t part = 0;
  for (uint32_t line : shown) {
    auto [text, encoding] = ir::partsOf(output.line(line));
    if (text.empty())
      continue;
    parts.resize(std::max(parts.size(), part + 2));
    uint32_t start = output.lineStart(line);
    for (auto [suffix, span] : {std::pair{"", text}, {"-SAME", encoding}})
      if (Drafts &drafts = parts[part++]; !span.empty())
        drafts[call].push_back(
            {suffix, writer.writeLabel({start + span.begin, start + span.end}), line});
  }
}

std::vector<PrefixedLine> share(Drafts drafts, std::vector<Prefix> prefixes) {
  keepOwnPrefixes(prefixes, drafts);
  return sharePrefixes(drafts, prefixes);
}

std::vector<PrefixedLine> share(const Placed &placed, const std::vector<Prefix> &prefixes) {
  std::vector<PrefixedLine> lines = share(placed.whole, prefixes);
  if (!lines.empty())
    return lines;
  for (size_t part = 0; part < placed.parts.size(); ++part) {
    std::vector<PrefixedLine> more = share(placed.parts[part], prefixes);
    if (more.empty() && part % 2 == 0)
      return {};
    std::ranges::move(more, std::back_inserter(lines));
  }
  std::ranges::move(share(placed.others, prefixes), std::back_inserter(lines));
  return lines;
}

/// An offset cannot be trusted to a last line that has no line end, so checks go above that one.
uint32_t lineBelow(const Text &text, uint32_t line) {
  while (trim(text.line(line)).ends_with('\\'))
    ++line;
  return std::min(line + 1, text.lineCount() - 1);
}

void draftStatements(const Document &document, size_t call, const Trace &trace, LineSpan lines,
                     bool isAssembler, PlacedDrafts &drafts) {
  const Text &output = trace.text();
  const std::optional<FlagValue> &file = document.calls()[call].commandLine.checkFile;
  std::string name = file ? file->text.substr(file->text.rfind('/') + 1) : "";
  ir::Function all{{.listing = ir::Listing::Statements}, 0, output.lineCount()};
  std::vector<ir::Statement> statements =
      ir::pairMessages(document.text(), trace.checks->lines, name, output);
  if (statements.empty() && isAssembler) {
    statements = ir::pairInstructions(document.text(), trace.checks->lines, output);
    all.language = Language::Assembly;
  }
  if (statements.empty())
    return;

  std::vector<bool> isChecked = checkedLines(trace);
  PatternWriter writer(document, trace, ir::Functions(output, {all}));
  CaptureNames names(document, lines.begin);
  bool sharesPrefix =
      std::ranges::any_of(prefixesAt(document, trace.checks->lines.first), [&](auto &prefix) {
        return prefix.readers.size() > 1 && std::ranges::count(prefix.readers, call);
      });
  uint32_t place = 0;
  for (const auto &[line, shown] : statements) {
    if (line < lines.begin || line >= lines.end || isChecked[shown.front()])
      continue;
    // A message that comes late cannot be checked before those that came earlier.
    place = std::max(place, lineBelow(document.text(), line));
    Placed &placed = drafts[place];
    Draft &whole = placed.whole[call];
    for (DraftLine &each : draftLines(writer, names, {shown})) {
      each.indent = 0;
      whole.push_back(std::move(each));
    }
    // A call's own prefix needs no parts, and `objdump`'s bytes are worth a check there.
    if (all.language == Language::Assembly && sharesPrefix)
      draftParts(writer, call, shown, placed.parts);
    else
      placed.others[call] = whole;
  }
}

} // namespace

bool testsAssembler(const Document &document) {
  return parseScript(document.text()).mentions("llvm-mc ");
}

std::vector<TextEdit> writeStatementChecks(const Analysis &analysis, LineSpan lines,
                                           std::span<const size_t> calls,
                                           const std::stop_token &stop) {
  const Document &document = *analysis.document;
  bool isAssembler = testsAssembler(document);
  PlacedDrafts placed;
  for (size_t call = 0; call < analysis.results.size() && !stop.stop_requested(); ++call)
    if (canVouch(analysis, call) && (calls.empty() || std::ranges::count(calls, call)))
      draftStatements(document, call, *analysis.results[call].recovered, lines, isAssembler,
                      placed);
  if (placed.empty())
    return {};

  ir::Functions sources(document.text());
  std::vector<Insertion> insertions;
  for (const auto &[line, drafts] : placed) {
    std::vector<PrefixedLine> shared = share(drafts, prefixesAt(document, line - (line > 0)));
    if (shared.empty())
      continue;
    size_t call = shared.front().targets.front().first;
    std::optional<ir::Function> function = sources.at(line - (line > 0));
    insertions.push_back(
        {line,
         function && function->language == Language::Mir
             ? styleNear(document, call, line, sourceFunctionOf(sources, *function))
             : styleAt(document, call, line),
         std::move(shared)});
  }
  if (insertions.empty())
    return {};
  std::optional<Trial> trial = tryInsertions(analysis, insertions, {}, stop);
  return trial ? trial->edits() : std::vector<TextEdit>();
}

} // namespace filecheck
