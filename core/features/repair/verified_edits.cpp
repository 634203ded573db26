#include "core/features/repair/verified_edits.h"

#include "core/model/bindings.h"
#include "core/text/sorted.h"

namespace filecheck::repairing {
namespace {

using Hunk = VerifiedEdits::Refusal;

/// Each attempt matches every call again.
constexpr int maxAttempts = 12;
/// After these, one objection takes all the edits of its label block.
constexpr int fineAttempts = 6;

/// The lines, in order, of the directives that satisfy `test` in any call.
template <typename Test> std::vector<uint32_t> linesWhere(const Document &document, Test test) {
  std::vector<uint32_t> lines;
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (document.firstCallLike(call) == call)
      for (const Directive &directive : document.checks(call).directives)
        if (test(directive))
          lines.push_back(directive.line);
  sortAndDeduplicate(lines);
  return lines;
}

/// How many of `starts` are at or before a line.
size_t partOf(const std::vector<uint32_t> &starts, uint32_t line) {
  return std::ranges::upper_bound(starts, line) - starts.begin();
}

std::vector<Hunk> hunksOf(const Document &document, std::vector<TextEdit> edits) {
  std::vector<uint32_t> heads =
      linesWhere(document, [](const Directive &d) { return !d.isTiedToLine(); });
  std::vector<Hunk> hunks;
  for (TextEdit &edit : edits) {
    const Range *last = hunks.empty() ? nullptr : &hunks.back().edits.back().range;
    if (!last || (last->end < edit.range.start &&
                  partOf(heads, last->start.line) != partOf(heads, edit.range.start.line)))
      hunks.emplace_back();
    hunks.back().edits.push_back(std::move(edit));
  }
  return hunks;
}

uint32_t firstLineOf(const Hunk &hunk) { return hunk.edits.front().range.start.line; }

/// The last hunk that starts at or before a line, or else the first.
size_t hunkAt(const std::vector<Hunk> &hunks, uint32_t line) {
  size_t after = std::ranges::upper_bound(hunks, line, {}, firstLineOf) - hunks.begin();
  return after - (after > 0);
}

/// For a line that was not edited, the definitions that it read, if their lines were.
std::vector<uint32_t> editedDefiners(const Analysis &before, size_t call, uint32_t line,
                                     const std::vector<Hunk> &hunks) {
  const CheckFile &checks = before.document->checks(call);
  uint32_t directive = checks.firstFrom(line);
  const std::vector<Link> &links = before.document->bindings(call).links;
  std::vector<uint32_t> lines;
  auto link =
      std::ranges::partition_point(links, [&](const Link &l) { return l.use.pattern < directive; });
  for (; link != links.end() && link->use.pattern == directive; ++link) {
    if (link->definition.pattern >= checks.directives.size())
      continue;
    uint32_t definer = checks.directives[link->definition.pattern].line;
    if (const Hunk &hunk = hunks[hunkAt(hunks, definer)];
        firstLineOf(hunk) <= definer && definer <= hunk.edits.back().range.end.line)
      lines.push_back(definer);
  }
  return lines;
}

} // namespace

VerifiedEdits keepVerified(const Analysis &before, std::vector<TextEdit> edits,
                           const std::function<bool(const Trial::Objection &)> &counts,
                           const std::stop_token &stop) {
  std::vector<Hunk> hunks = hunksOf(*before.document, std::move(edits));
  std::vector<uint32_t> labels = linesWhere(
      *before.document, [](const Directive &d) { return d.kind == Directive::Kind::Label; });
  VerifiedEdits result;
  for (int attempt = 0; attempt < maxAttempts && !hunks.empty() && !stop.stop_requested();
       ++attempt) {
    std::vector<TextEdit> kept;
    for (const Hunk &hunk : hunks)
      kept.insert(kept.end(), hunk.edits.begin(), hunk.edits.end());
    Trial trial(before, kept, stop);
    std::vector<Trial::Objection> objections = trial.objections();
    std::erase_if(objections, std::not_fn(counts));
    if (objections.empty() && !stop.stop_requested())
      return {std::move(kept), std::move(trial.after), std::move(result.refusals)};

    for (const Trial::Objection &objection : objections) {
      uint32_t line = trial.revision.placeOf(objection.line);
      std::vector<uint32_t> blamed;
      if (trial.revision.originOf(objection.line) != none &&
          partOf(labels, firstLineOf(hunks[hunkAt(hunks, line)])) != partOf(labels, line))
        blamed = editedDefiners(before, objection.call, line, hunks);
      if (blamed.empty())
        blamed.push_back(line);
      for (uint32_t culprit : blamed) {
        size_t at = hunkAt(hunks, culprit);
        size_t block = partOf(labels, firstLineOf(hunks[at]));
        appendIfNew(hunks[at].calls, objection.call);
        for (size_t other = 0; attempt >= fineAttempts && other < hunks.size(); ++other)
          if (partOf(labels, firstLineOf(hunks[other])) == block)
            appendIfNew(hunks[other].calls, objection.call);
      }
    }
    auto refused =
        std::ranges::stable_partition(hunks, [](const Hunk &h) { return h.calls.empty(); });
    std::ranges::move(refused, std::back_inserter(result.refusals));
    hunks.erase(refused.begin(), refused.end());
  }
  return result;
}

} // namespace filecheck::repairing
