// A block is a run of directives with one prefix. Its twins are later blocks with the same lines,
// whose calls read nothing in between, and so would not notice if theirs moved up:
//
//   ; X86-LABEL: @f(           ; CHECK-LABEL: @f(
//   ; X86: ret            ->   ; CHECK: ret
//   ; ARM-LABEL: @f(
//   ; ARM: ret
#include "core/features/prefixes/prefixes.h"
#include "core/features/prefixes/regrouping.h"
#include "core/host/comments.h"
#include "core/syntax/check_file.h"
#include "core/text/substrings.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace filecheck {
namespace {

using namespace regrouping;

using Block = std::vector<const Row *>;
/// A block, and then its twins.
using Twins = std::vector<const Block *>;
using PrefixSet = std::set<std::string_view>;

bool isLabel(const Row *row) { return row->directive->kind == Directive::Kind::Label; }

std::vector<Block> blocksOf(const std::map<uint32_t, Row> &rows, bool endAtLabels) {
  std::vector<Block> blocks;
  for (const auto &[line, row] : rows) {
    if (blocks.empty() || blocks.back().back()->prefix != row.prefix ||
        (endAtLabels && isLabel(&row)))
      blocks.emplace_back();
    blocks.back().push_back(&row);
  }
  return blocks;
}

bool overlap(const Calls &some, const Calls &others) {
  return std::ranges::any_of(some, [&](size_t call) { return others.contains(call); });
}

bool areAlike(const Text &text, const Block &one, const Block &other) {
  auto suffix = [&](const Row *row) {
    std::string_view rest = restOf(text, *row);
    return rest.substr(0, rest.find(':'));
  };
  return std::ranges::equal(one, other, [&](const Row *a, const Row *b) {
    std::string_view pattern = a->directive->pattern->text;
    return a->isMovable && b->isMovable && suffix(a) == suffix(b) &&
           pattern == b->directive->pattern->text && !contains(pattern, "@LINE");
  });
}

std::vector<Twins> findTwins(const Text &text, std::span<const Block> blocks) {
  std::vector<Twins> found;
  std::vector<bool> isTaken(blocks.size());
  for (size_t first = 0; first < blocks.size(); ++first) {
    Twins twins{&blocks[first]};
    Calls passed = blocks[first].front()->readers;
    for (size_t index = first + 1; !isTaken[first] && index < blocks.size(); ++index) {
      const Row &row = *blocks[index].front();
      if (row.prefix == blocks[first].front()->prefix)
        break;
      if (!isTaken[index] && !overlap(row.readers, passed) &&
          areAlike(text, blocks[first], blocks[index]))
        twins.push_back(&blocks[index]), isTaken[index] = true;
      passed.insert(row.readers.begin(), row.readers.end());
    }
    if (twins.size() > 1)
      found.push_back(std::move(twins));
  }
  return found;
}

PrefixSet prefixesOf(const Twins &twins) {
  PrefixSet prefixes;
  for (const Block *block : twins)
    prefixes.insert(block->front()->prefix);
  return prefixes;
}

bool holds(const Twins &twins, uint32_t line) {
  return std::ranges::any_of(twins, [&](const Block *block) {
    return std::ranges::any_of(*block,
                               [&](const Row *row) { return row->directive->line == line; });
  });
}

/// `CHECK-SSE` and `CHECK-AVX` give `CHECK-SSE-AVX`.
std::string joinNames(std::span<const std::string_view> names) {
  std::string joined(names.front());
  std::string_view stem = names.front().substr(0, names.front().rfind('-') + 1);
  for (std::string_view name : names.subspan(1))
    joined += fmt::format("-{}", name.substr(name.starts_with(stem) ? stem.size() : 0));
  return joined;
}

/// An empty comment that set the block apart goes with it.
void removeBlock(const Text &text, const Block &block, std::vector<TextEdit> &edits) {
  for (const Row *row : block) {
    uint32_t line = row->directive->line;
    std::string_view above = row == block.front() ? trim(text.line(line - 1)) : "";
    bool hasRule = isOneOf(above, {";", "//", "#"});
    edits.push_back({{{line - hasRule, 0}, text.positionOf(text.lineStart(line + 1))}});
  }
}

std::optional<Fix> merge(const Document &document, const std::map<uint32_t, Row> &rows,
                         const Twins &chosen, std::vector<Twins> all) {
  const Text &text = document.text();
  PrefixSet prefixes = prefixesOf(chosen);
  std::erase_if(all, [&](const Twins &twins) { return prefixesOf(twins) != prefixes; });
  std::vector<std::string_view> names;
  Calls calls;
  for (const Block *block : chosen) {
    names.push_back(block->front()->prefix);
    calls.insert(block->front()->readers.begin(), block->front()->readers.end());
  }
  ptrdiff_t left = std::ranges::count_if(
      rows, [&](auto &entry) { return prefixes.contains(entry.second.prefix); });
  for (const Twins &twins : all)
    left -= std::ssize(twins) * std::ssize(*twins.front());

  Regrouping regrouping(document);
  std::string target(regrouping.widestWithin(calls));
  if (target.empty() || regrouping.enablersOf(target) != calls) {
    target = left == 0 ? std::string(names.front()) : regrouping.unusedName(joinNames(names));
    regrouping.enable(target, calls);
  }
  std::vector<TextEdit> edits;
  for (const Twins &twins : all) {
    const Block &kept = *twins.front();
    for (const Row *row : kept)
      if (row->prefix != target)
        edits.push_back({text.lineRange(row->directive->line),
                         withPrefix(text, *row, target, !isLabel(kept.front()))});
    for (const Block *block : std::span(twins).subspan(1))
      removeBlock(text, *block, edits);
  }
  auto verified = regrouping.finish(std::move(edits), prefixes);
  if (!verified)
    return std::nullopt;
  return Fix{fmt::format("Merge {} and {} into {}{}",
                         fmt::join(std::span(names).first(names.size() - 1), ", "), names.back(),
                         target, left == 0 ? "" : " where their lines are the same"),
             std::move(*verified)};
}

} // namespace

std::optional<Fix> mergePrefixes(const Document &document, uint32_t line) {
  if (document.calls().size() < 2)
    return std::nullopt;
  std::map<uint32_t, Row> rows = rowsOf(document);
  if (!rows.contains(line))
    return std::nullopt;
  // Some tests have each function's blocks side by side, and some all of one prefix first.
  for (bool endAtLabels : {true, false}) {
    std::vector<Block> blocks = blocksOf(rows, endAtLabels);
    std::vector<Twins> all = findTwins(document.text(), blocks);
    auto here = std::ranges::find_if(all, [&](const Twins &twins) { return holds(twins, line); });
    if (here != all.end())
      return merge(document, rows, *here, all);
  }
  return std::nullopt;
}

} // namespace filecheck
