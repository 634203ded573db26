// Runs a program from one position, by backtracking.
//
// Alternatives are tried in POSIX's order of preference, so the first path to reach the furthest
// end has the right captures. Real patterns need a few steps. Once one needs many, the machine
// remembers the states it has been in, which makes the work linear in the text for any pattern
// without back-references.
#pragma once

#include "core/regex/program.h"

#include <span>

namespace filecheck::regex {

class Machine {
public:
  static constexpr uint32_t unset = UINT32_MAX;

  /// `^` and `$` also match at the two ends of `subject`.
  void load(const Program &program, std::string_view subject,
            std::span<const std::string_view> holes);

  /// The end of the longest match that starts at `start`. No match ends past `furthest`.
  /// Between calls to `forget`, starts must ascend and only the last may succeed.
  std::optional<uint32_t> longestFrom(uint32_t start, uint32_t furthest);

  /// Appends the end of every match that starts at `start`. An end may be there twice.
  void allEndsFrom(uint32_t start, std::vector<uint32_t> &ends);

  /// Drops the remembered states, when no later start can reach them.
  void forget();

  /// The work has passed its bound, and results since then mean nothing.
  bool exhausted() const { return steps_ > budget_; }
  uint32_t slot(uint32_t index) const { return bestSlots_[index]; }

  /// The text that the code at `pc` must begin with, as far as one instruction tells.
  std::string_view leadingText(uint32_t pc) const;
  std::string_view textOf(const Instruction &instruction) const {
    return instruction.op == Op::Literal ? program_->literal(instruction)
                                         : holes_[instruction.operand];
  }

private:
  struct Frame {
    enum class Kind : uint8_t {
      Resume,  ///< Go on at `pc`, from each position between `high` and `low`.
      Restore, ///< Put `high` back in slot `pc`.
      Longest, ///< The ends for the code at `pc` are all collected.
    };
    Kind kind;
    uint32_t pc;
    uint32_t high = 0;
    uint32_t low = 0;
  };

  void begin(uint32_t start);
  /// Finds the next path that reaches `Accept`, and leaves its end in `at_`.
  bool nextAccept();
  bool backtrack();
  bool step(const Instruction &instruction);
  bool consume(std::string_view text, bool ignoreCase);
  bool enterRun(const Instruction &run);
  bool holds(Anchor anchor) const;
  bool remembering(const Instruction &instruction) const;
  /// Marks the current instruction as tried at `position`, and tells whether it was already.
  bool tried(uint32_t position);

  const Program *program_ = nullptr;
  std::string_view subject_;
  std::span<const std::string_view> holes_;
  uint32_t pc_ = 0;
  uint32_t at_ = 0;
  std::vector<Frame> stack_;
  std::vector<uint32_t> slots_;
  std::vector<uint32_t> bestSlots_;
  std::vector<uint32_t> collected_;
  std::vector<bool> tried_;
  uint32_t triedBase_ = unset;
  uint64_t steps_ = 0;
  uint64_t rememberAfter_ = 0;
  uint64_t budget_ = 0;
};

} // namespace filecheck::regex
