// A whole pattern, compiled for `Searcher`: literals, regexes, groups, and holes for values.
#pragma once

#include "core/regex/regex.h"

namespace filecheck::regex {

enum class Op : uint8_t {
  Literal,       ///< `size` bytes of `Program::literals`, from `operand`.
  Hole,          ///< The text given for hole `operand`, so a new value compiles nothing.
  Run,           ///< `min` to `max` bytes of `set`, the most first.
  Anchor,        ///< `anchor` holds here.
  Save,          ///< Stores the position in slot `operand`.
  BackReference, ///< The text between slots `operand` and `operand + 1`.
  Split,         ///< Goes on, and on failure goes to `operand`.
  Jump,          ///< Goes to `operand`.
  Progress,      ///< Fails unless the position is past slot `operand`, so that loops end.
  Longest, ///< Collects every end of the code before `operand`, then tries the furthest first.
  Collect, ///< Closes a `Longest`.
  Accept,
};

struct Instruction {
  Op op;
  Anchor anchor{};
  bool required = false; ///< Every match runs it once: it is in no loop or alternative.
  bool pure = true;      ///< What follows depends on the position alone, not on a saved group.
  uint32_t operand = 0;
  uint32_t size = 0;
  uint16_t min = 0;
  uint16_t max = 0;
  const ByteSet *set = nullptr;
};

/// It points into the `Regex` objects that it was built from.
struct Program {
  std::vector<Instruction> code;
  std::string literals;
  uint32_t slots = 0;
  bool ignoreCase = false;
  bool hasBackReferences = false;
  bool tooLarge = false; ///< Nested counts expanded past the limit, and `code` is cut short.

  std::string_view literal(const Instruction &instruction) const {
    return {literals.data() + instruction.operand, instruction.size};
  }
};

/// Appends the parts of a pattern from left to right.
class ProgramBuilder {
public:
  ProgramBuilder(bool ignoreCase, size_t expectedSize);

  void addLiteral(std::string_view text);
  void addHole(uint32_t index);
  void addAnchor(Anchor anchor);
  void addRegex(const Regex &regex);

  /// Groups are numbered from 1 over the whole pattern, those inside regexes included.
  uint32_t openGroup();
  void closeGroup(uint32_t group);
  void addBackReference(uint32_t group);
  /// The slot with a group's start. The next has its end.
  uint32_t slotOf(uint32_t group) const { return groupSlots_[group - 1]; }
  uint32_t groupAt(uint32_t slot) const;

  Program finish();

private:
  uint32_t emit(Instruction instruction);
  /// The next instruction's index, for a jump to it.
  uint32_t label();
  uint32_t newGroup();
  void addNode(const Node &node);
  void addChoice(const Node &node);
  void addAlternation(const Node &node);
  void addRepeat(const Node &body, uint16_t min, uint16_t max);
  void addLoop(const Node &body);
  void markImpure();

  Program program_;
  std::vector<uint32_t> groupSlots_;
  uint32_t groupsBeforeRegex_ = 0;
  bool inChoice_ = false;
  bool literalIsOpen_ = false;
};

} // namespace filecheck::regex
