// The line diff says on which output line each directive belongs. The walk goes through the block
// as FileCheck would, with the real values of the variables, and makes that true:
//
//   CHECK:      [[A:%.*]] = load            %0 = load         matches, and is kept
//   CHECK-NEXT: [[B:%.*]] = freeze [[A]]                      has no line, so it waits in `gone_`
//                                           call @g()         has no directive: a gap
//   CHECK-NEXT: ret [[B]]                   ret %0
//
// At `ret`, `settleGap` drops the `freeze` and checks for the call. Then `place` rewords `ret` to
// use A. A step that fails is undone, and its directives are left failing.
#pragma once

#include "core/features/repair/patch.h"
#include "core/text/characters.h"

namespace filecheck::repairing {

/// Leaves the directives that it cannot repair honestly, and binds the section's variables.
std::vector<TextEdit> repairSection(RepairContext &context, Section section,
                                    const std::stop_token &stop);

class SectionWalk {
public:
  SectionWalk(RepairContext &context, Section section, std::vector<uint32_t> lines,
              std::set<uint32_t> frozen)
      : context_(context), searcher_(context.searcher), trace_(searcher_.trace()),
        directives_(searcher_.checks().directives), section_(section), patch_(context, section),
        lines_(std::move(lines)), moves_(findMoves(searcher_, section, lines_)) {
    patch_.frozen = std::move(frozen);
  }

  std::vector<TextEdit> run();

  /// The directives that still fail.
  const std::set<uint32_t> &left() const { return patch_.left; }

private:
  using Kind = Directive::Kind;

  uint32_t targetOf(uint32_t index) const { return lines_[index - section_.directives.begin]; }
  bool isBlankLine(uint32_t line) const { return trim(searcher_.output().line(line)).empty(); }
  /// The first line that is not wholly the section's.
  uint32_t endLine() const;
  Span restOf(uint32_t line) const {
    return searcher_.line(line, {patch_.cursor, section_.output.end});
  }
  /// Where the line starts that the next paired directive is about.
  uint32_t limitAfter(uint32_t index) const;

  void survey();
  /// Returns the next directive.
  uint32_t step(uint32_t index);
  uint32_t stepOverGroup(uint32_t first);
  /// The output line for a directive: the diff's, unless the real values show a better one.
  uint32_t locate(uint32_t index);
  bool place(uint32_t index, uint32_t line);
  /// On failure, `wanted` may be an earlier line that needs a check of its own first.
  bool tryPlace(uint32_t index, uint32_t line, uint32_t &wanted);
  RewordResult fit(uint32_t index, uint32_t line);
  void countRest(uint32_t index);
  bool replace(uint32_t index, uint32_t line);

  // The directives that have no line, and the lines that have no directive.
  void leaveGone();
  bool dropGone();
  /// Up to the directive `next` at `line`. `next` is `none` at the end of the section.
  void settleGap(uint32_t next, uint32_t line);
  /// The lines of a gap that get a check, where no NEXT asks for all of them. Absent if the
  /// directives without a line have to stay, as too little shows what became of their text.
  std::optional<LineSpan> linesInPlaceOfGone(LineSpan gap, uint32_t next);
  /// A script checks every line of a function of LLVM IR, so its new blocks get checks too.
  std::optional<uint32_t> endOfGenerated();
  /// Checks each line of `run`. With `joins`, a NEXT follows it.
  bool insertRun(Patch::Place place, LineSpan run, bool tied, bool joins);
  bool insertMoved(Patch::Place place, LineSpan gap);
  bool insertLine(Patch::Place place, uint32_t line, Kind kind);

  RepairContext &context_;
  OutputSearcher &searcher_;
  const Trace &trace_;
  const std::vector<Directive> &directives_;
  Section section_;
  Patch patch_;
  std::vector<uint32_t> lines_;
  std::map<uint32_t, uint32_t> moves_;
  std::set<uint32_t> moving_;
  std::set<uint32_t> moved_; ///< Those of `moving_` that are in their new place already.
  bool mostlyPaired_ = false;
  bool usesEmpty_ = false;
  uint32_t previous_ = none;   ///< The last directive that has a line, or the label.
  std::vector<uint32_t> gone_; ///< Those since, which have none.
};

/// A DAG that has no match is reworded to the free line that is most like it, or else left. The
/// group is expected to end before `likelyEnd`. Moves the cursor.
void repairDagGroup(RepairContext &context, Patch &patch, DirectiveSpan group, uint32_t likelyEnd);

} // namespace filecheck::repairing
