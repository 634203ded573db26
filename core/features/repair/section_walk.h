// The line diff says where each directive belongs. This walks the block as FileCheck would, with
// the real values of the variables, and edits each directive that does not match there.
#pragma once

#include "core/features/repair/moves.h"
#include "core/features/repair/patch.h"
#include "core/text/characters.h"

namespace filecheck::repairing {

class SectionWalk {
public:
  SectionWalk(RepairContext &context, Section section, bool transcript, std::vector<uint32_t> lines,
              std::set<uint32_t> frozen)
      : context_(context), searcher_(context.searcher), trace_(searcher_.trace()),
        directives_(searcher_.checks().directives), section_(section), transcript_(transcript),
        patch_(context, section), lines_(std::move(lines)),
        moves_(findMoves(searcher_, section, lines_)) {
    patch_.frozen = std::move(frozen);
  }

  std::vector<TextEdit> run();

  /// The directives that still fail.
  const std::set<uint32_t> &left() const { return patch_.left; }

private:
  using Kind = Directive::Kind;

  uint32_t targetOf(uint32_t index) const { return lines_[index - section_.directives.begin]; }
  bool isKind(uint32_t index, Kind kind) const {
    return index < section_.directives.end && directives_[index].kind == kind;
  }
  bool isTied(uint32_t index) const {
    return index < section_.directives.end && directives_[index].isTiedToLine();
  }
  bool isBlankLine(uint32_t line) const { return trim(searcher_.output().line(line)).empty(); }
  /// The first line that is not wholly the section's.
  uint32_t endLine() const;
  Span clipped(Span span) const;
  /// Where the line starts that the next paired directive is about.
  uint32_t limitAfter(uint32_t index) const;
  RewordOptions optionsFor(Kind kind) const {
    return {transcript_, transcript_ && kind == Kind::Next};
  }

  void survey();
  /// The NOTs on both sides of a directive.
  void watchNots(uint32_t index);
  /// Returns the next directive.
  uint32_t step(uint32_t index);
  uint32_t stepOverGroup(uint32_t first);
  /// The output line for a directive: the diff's, unless the real values show a better one.
  uint32_t locate(uint32_t index);
  bool place(uint32_t index, uint32_t line);
  /// On failure, `wanted` may be an earlier line that needs a check of its own first.
  bool tryPlace(uint32_t index, uint32_t line, uint32_t &wanted);
  bool countRest(uint32_t index);
  bool insertPlain(uint32_t line, uint32_t before);
  bool replace(uint32_t index, uint32_t line);

  // The directives that have no line, and the lines that have no directive.
  void leaveGone();
  void settleSames();
  bool dropGone();
  /// Deals with the directives that have no line, and the lines that have no directive, before the
  /// directive `next` at `line`. `next` is `none` at the end of the section.
  void settleGap(uint32_t next, uint32_t line);
  /// The lines of a gap that get a check, where no NEXT asks for all of them. Absent if the
  /// directives without a line have to stay, as too little shows what became of their text.
  std::optional<LineSpan> linesInPlaceOfGone(LineSpan gap, uint32_t next);
  /// A script checks every line of a function of LLVM IR, so its new blocks get checks too.
  std::optional<uint32_t> endOfTranscript();
  /// Checks each line of `run`. With `joins`, a NEXT follows it.
  bool insertRun(Patch::Place place, LineSpan run, bool tied, bool joins);
  bool insertMoved(Patch::Place place, LineSpan gap);
  bool insertLine(Patch::Place place, uint32_t line, Kind kind);

  RepairContext &context_;
  OutputSearcher &searcher_;
  const Trace &trace_;
  const std::vector<Directive> &directives_;
  Section section_;
  bool transcript_;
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

} // namespace filecheck::repairing
