#include "server/lsp/snapshot/kept_review.h"

#include "core/text/diff.h"

#include <algorithm>
#include <utility>

namespace filecheck::lsp {
namespace {

/// Where each line of a text is in a later version.
class LineMoves {
public:
  LineMoves(const Text &before, const Text &after) : change_(changedLines(before, after)) {
    auto linesOf = [&](const Text &text, uint32_t end) {
      std::vector<std::string> lines;
      for (uint32_t line = change_.first; line < end; ++line)
        lines.emplace_back(text.line(line));
      return lines;
    };
    inside_.resize(change_.oldEnd - change_.first);
    for (DiffStep step : diff(linesOf(before, change_.oldEnd), linesOf(after, change_.newEnd)))
      if (step.isPair())
        inside_[step.before] = change_.first + step.after;
  }

  std::optional<uint32_t> operator()(uint32_t line) const {
    if (line < change_.first)
      return line;
    return line < change_.oldEnd ? inside_[line - change_.first]
                                 : line - change_.oldEnd + change_.newEnd;
  }

  /// Whether lines `[first, last]` are as they were, with none put between them.
  bool keeps(uint32_t first, uint32_t last) const {
    std::optional<uint32_t> start = (*this)(first);
    for (uint32_t line = first; start && line <= last; ++line)
      if ((*this)(line) != *start + (line - first))
        return false;
    return start.has_value();
  }

  /// Moves `range`, unless its lines have changed.
  bool follow(Range &range) const {
    if (!keeps(range.start.line, range.end.line))
      return false;
    range.start.line = *(*this)(range.start.line);
    range.end.line = *(*this)(range.end.line);
    return true;
  }

private:
  LineChange change_;
  std::vector<std::optional<uint32_t>> inside_;
};

/// Its own line is not the only one: a new line where its fix would put one answers it too.
bool isAnswered(const ReviewFinding &finding, const LineMoves &moves) {
  auto changesAround = [&](uint32_t begin, uint32_t end) {
    return !moves.keeps(begin - (begin > 0), end);
  };
  auto isFilled = [&](const TextEdit &edit) {
    return edit.newText.ends_with('\n') &&
           changesAround(edit.range.start.line, edit.range.end.line);
  };
  return (!finding.scope.empty() && changesAround(finding.scope.begin, finding.scope.end)) ||
         std::ranges::any_of(finding.edits, isFilled);
}

} // namespace

std::vector<Diagnostic> KeptReview::diagnosticsFor(const Text &now,
                                                   std::span<const CallOutput> current) const {
  LineMoves moves(*text, now);
  auto isOutdated = [&](const OutputNote &note) {
    size_t call = note.location.call;
    const Output *output = call < current.size() ? current[call].output.get() : nullptr;
    const Output *reviewed = outputs[call].output.get();
    return !output ||
           (output != reviewed && output->original().bytes() != reviewed->original().bytes());
  };
  std::vector<Diagnostic> diagnostics;
  for (const ReviewFinding &finding : findings) {
    Diagnostic diagnostic = finding.diagnostic;
    if (isAnswered(finding, moves) || !moves.follow(diagnostic.range))
      continue;
    std::erase_if(diagnostic.outputNotes, isOutdated);
    std::vector<Note> notes = std::exchange(diagnostic.notes, {});
    for (Note &note : notes)
      if (!note.location.file.empty() || moves.follow(note.location.range))
        diagnostic.notes.push_back(std::move(note));
    std::vector<Fix> fixes = std::exchange(diagnostic.fixes, {});
    for (Fix &fix : fixes)
      if (std::ranges::all_of(fix.edits, [&](TextEdit &edit) { return moves.follow(edit.range); }))
        diagnostic.fixes.push_back(std::move(fix));
    diagnostics.push_back(std::move(diagnostic));
  }
  return diagnostics;
}

} // namespace filecheck::lsp
