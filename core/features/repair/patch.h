// The edits to one label block so far, and where its checks have got to in the output.
#pragma once

#include "core/features/repair/pairing.h"
#include "core/features/repair/rewording.h"

#include <map>
#include <set>

namespace filecheck::repairing {

class Patch {
public:
  /// Where new lines go, and whose prefix they take.
  struct Place {
    uint32_t line = 0; ///< Of the document. They go in before it.
    const Directive *model = nullptr;
  };

  /// What `undo` goes back to.
  struct Mark {
    size_t edits;
    size_t environment;
    uint32_t cursor;
    size_t checks;
  };

  Patch(RepairContext &context, Section section);

  // Those that return bool do nothing if it is false.

  void keep(const Directive &directive, const Hit &hit);
  bool change(uint32_t index, const Rewording &rewording);
  bool drop(uint32_t index);
  /// Gives up on a directive, which goes on failing.
  void leave(uint32_t index);
  void changeSuffix(uint32_t index, std::string_view suffix);
  /// Adds a check of an output line, as a NEXT or a plain one. `moved`, unless it is `none`, is a
  /// dropped directive whose pattern to start from.
  bool insert(Place place, uint32_t outputLine, Directive::Kind kind, uint32_t moved = none);
  void insertBlank(Place place, uint32_t outputLine);

  /// New lines are indented like this directive, where their output is indented like its own.
  void learnIndent(const Directive &directive, uint32_t outputLine);
  /// The next edits may hide nothing from the NOTs among these directives, or on either side.
  void watchNots(DirectiveSpan around);
  bool hasNots() const { return !nots_.empty(); }

  Mark mark() const { return {edits.size(), context_.environment.mark(), cursor, checks}; }
  void undo(const Mark &mark);
  uint32_t cursorLine() const { return context_.searcher.trace().lineOf(cursor); }

  const Section section;
  std::vector<TextEdit> edits;
  std::set<uint32_t> frozen; ///< Directives that may not be changed or dropped.
  std::set<uint32_t> left;
  uint32_t cursor;
  size_t checks = 0; ///< How many directives look for something, other than those left failing.
  Directive latest;  ///< The last one that was kept, changed or added.

private:
  bool isExcluded(Span text);
  uint32_t indentOf(uint32_t outputLine) const;
  void addLine(Place place, uint32_t outputLine, std::string_view suffix, std::string_view pattern);

  RepairContext &context_;
  const CheckFile &file_;
  const Text &text_;
  std::vector<uint32_t> nots_;
  std::map<uint32_t, uint32_t> paddings_; ///< After `-NEXT:`, by the indent of the output.
};

} // namespace filecheck::repairing
