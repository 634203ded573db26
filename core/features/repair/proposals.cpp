#include "core/features/repair/proposals.h"

#include "core/edit/line_edits.h"
#include "core/features/repair/patch.h"
#include "core/match/near_misses.h"
#include "core/match/tokens.h"
#include "core/model/wording.h"

#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

using Kind = Directive::Kind;

constexpr uint32_t maxLinesToInsert = 50;

class Proposer {
public:
  Proposer(const Document &document, size_t call, const Trace &trace, const Failure &failure)
      : text_(document.text()), trace_(trace), checks_(*trace.checks), failure_(failure),
        search_(trace.searches[failure.search]), index_(search_.directive),
        directive_(checks_.directives[index_]),
        context_(document, call, trace, Environment::before(trace, index_)) {
    while (block_.begin > 0 && checks_.directives[block_.begin - 1].kind != Kind::Label)
      --block_.begin;
    while (block_.end < checks_.directives.size() &&
           checks_.directives[block_.end].kind != Kind::Label)
      ++block_.end;
    context_.writer.enter(block_);
  }

  std::vector<Alternatives> run() {
    if (search_.outcome == Outcome::Excluded) {
      addWordEdges();
      return std::move(proposals_);
    }
    proposals_ = proposeFixesElsewhere(context_, failure_);
    if (directive_.count > 1 && search_.earlier != none)
      addCount();
    else if (failure_.nearMiss)
      addRewording();
    if (search_.outcome == Outcome::WrongLine && failure_.cause != Cause::Changed)
      addForWrongLine();
    if (failure_.cause == Cause::Earlier)
      addMove();
    if (failure_.cause == Cause::Replaced && directive_.kind == Kind::Next)
      addReplacement();
    if (failure_.cause == Cause::Dropped && block_.size() > 1)
      if (std::optional<TextEdit> edit = removeDirective(text_, directive_))
        add("Remove this line, which the output no longer has", {*edit});
    return std::move(proposals_);
  }

private:
  void add(std::string title, std::vector<TextEdit> edits) {
    proposals_.push_back({{std::move(title), std::move(edits)}});
  }

  void addSuffix(std::string_view suffix) {
    add(fmt::format("Change to {}",
                    quote(fmt::format("{}{}:", checks_.prefixOf(directive_), suffix))),
        {changeSuffix(text_, checks_, directive_, suffix)});
  }

  Patch startPatch() {
    Patch patch(context_, {&checks_, block_, search_.range});
    patch.watchNots({index_, index_ + 1});
    return patch;
  }

  void addRewording() {
    Span line = context_.searcher.line(trace_.lineOf(failure_.nearMiss->match.begin));
    line.begin =
        std::min(std::max(line.begin, search_.range.begin), failure_.nearMiss->match.begin);
    std::optional<Rewording> rewording = reword(context_, index_, line).rewording;
    Patch patch = startPatch();
    Patch::Mark start = patch.mark();
    if (!rewording || !patch.change(index_, *rewording) || patch.edits.empty())
      return;
    std::string_view old = text_.slice(patch.edits.front().range);
    std::string_view text = patch.edits.front().newText;
    add(rewording->changed.size() > 1
            ? fmt::format("Update {} places to match the output", rewording->changed.size())
        : old.empty()  ? fmt::format("Insert {}", quote(text))
        : text.empty() ? fmt::format("Remove {}", quote(old))
                       : fmt::format("Change {} to {}", quote(old), quote(text)),
        patch.edits);
    patch.undo(start);
  }

  void addCount() {
    uint32_t found = 0;
    for (uint32_t at = search_.earlier; at != none; at = trace_.searches[at].earlier)
      ++found;
    addSuffix(found == 1 ? "" : fmt::format("-COUNT-{}", found));
  }

  void addForWrongLine() {
    uint32_t before = trace_.lineOf(search_.range.begin);
    uint32_t distance = trace_.lineOf(search_.match.begin) - before;
    if (directive_.kind != Kind::Same && distance > 1 && distance - 1 <= maxLinesToInsert)
      addInsertion({before + 1, before + distance});
    if (directive_.kind == Kind::Empty)
      return;
    if (distance <= 1)
      addSuffix(distance == 0 ? "-SAME" : "-NEXT");
    else
      addSuffix("");
  }

  void addInsertion(LineSpan lines) {
    Patch patch = startPatch();
    Patch::Mark start = patch.mark();
    patch.learnIndent(directive_, lines.end);
    Patch::Place place{directive_.line, &directive_};
    bool written = true;
    for (uint32_t line = lines.begin; written && line < lines.end; ++line) {
      if (trim(trace_.text().line(line)).empty())
        patch.insertBlank(place, line);
      else
        written = patch.insert(place, line, Kind::Next);
    }
    if (written)
      add(lines.size() == 1 ? "Insert a check for the new line"
                            : fmt::format("Insert checks for the {} new lines", lines.size()),
          patch.edits);
    patch.undo(start);
  }

  void addReplacement() {
    std::optional<Span> line = requiredLine(trace_.text().bytes(), directive_, search_.range);
    Patch patch = startPatch();
    if (line && patch.drop(index_) &&
        patch.insert({directive_.line, &directive_}, trace_.lineOf(line->begin), Kind::Next))
      add(fmt::format("Check for {} instead", quote(trim(trace_.slice(*line)))), patch.edits);
  }

  /// To just before the first directive of the block that matches after it.
  void addMove() {
    uint32_t target = index_;
    for (const Search *place = nullptr; target > block_.begin &&
                                        (place = placeOf(trace_, target - 1)) &&
                                        place->match.begin >= failure_.clues->earlier->end;)
      --target;
    std::optional<TextEdit> removal = removeDirective(text_, directive_);
    if (target == index_ || !removal || removal->range.start.column > 0)
      return;
    uint32_t line = checks_.directives[target].line;
    add(fmt::format("Move this line before line {}", line + 1),
        {insertLines(text_, line,
                     fmt::format("{}{}", text_.line(directive_.line), text_.lineEnding(line))),
         *removal});
  }

  void addWordEdges() {
    std::string_view output = trace_.text().bytes();
    Span match = search_.match;
    if (match.empty() || directive_.pattern->mode.literal)
      return;
    bool startsWord = isWordCharacter(output[match.begin]);
    bool endsWord = isWordCharacter(output[match.end - 1]);
    if (!(startsWord && !isTokenEdge(output, match.begin)) &&
        !(endsWord && !isTokenEdge(output, match.end)))
      return;
    Range pattern = directive_.patternRange();
    std::vector<TextEdit> edits;
    if (startsWord)
      edits.push_back({{pattern.start, pattern.start}, "{{[[:<:]]}}"});
    if (endsWord)
      edits.push_back({{pattern.end, pattern.end}, "{{[[:>:]]}}"});
    add(fmt::format("Exclude {} only as a whole word", quote(directive_.pattern->text)),
        std::move(edits));
  }

  const Text &text_;
  const Trace &trace_;
  const CheckFile &checks_;
  const Failure &failure_;
  const Search &search_;
  uint32_t index_;
  const Directive &directive_;
  DirectiveSpan block_{index_, index_ + 1}; ///< The directives between its labels.
  RepairContext context_;
  std::vector<Alternatives> proposals_;
};

} // namespace

std::vector<Alternatives> proposeFixes(const Document &document, size_t call, const Trace &trace,
                                       const Failure &failure) {
  return Proposer(document, call, trace, failure).run();
}

} // namespace filecheck::repairing
