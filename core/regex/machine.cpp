#include "core/regex/machine.h"

#include "core/text/characters.h"

#include <algorithm>

namespace filecheck::regex {
namespace {

constexpr uint64_t stepsBeforeRemembering = 1000;
constexpr uint64_t baseBudget = 20'000'000;
constexpr uint64_t budgetPerByte = 50;
constexpr size_t maxRememberedStates = size_t{1} << 28;
constexpr size_t maxFrames = size_t{1} << 23;
// Scanning this many bytes takes about as long as one instruction.
constexpr uint32_t bytesPerStep = 8;

} // namespace

void Machine::load(const Program &program, std::string_view subject,
                   std::span<const std::string_view> holes) {
  program_ = &program;
  subject_ = subject;
  holes_ = holes;
  steps_ = 0;
  budget_ = baseBudget + budgetPerByte * subject.size();
  slots_.assign(program.slots, unset);
  forget();
}

void Machine::forget() {
  tried_.clear();
  triedBase_ = unset;
  rememberAfter_ = steps_ + stepsBeforeRemembering;
}

void Machine::begin(uint32_t start) {
  triedBase_ = std::min(triedBase_, start);
  stack_.clear();
  stack_.push_back({Frame::Kind::Resume, 0, start, start});
}

std::optional<uint32_t> Machine::longestFrom(uint32_t start, uint32_t furthest) {
  begin(start);
  std::optional<uint32_t> best;
  while (best != furthest && nextAccept()) {
    if (!best || at_ > *best) {
      best = at_;
      bestSlots_ = slots_;
    }
  }
  return best;
}

void Machine::allEndsFrom(uint32_t start, std::vector<uint32_t> &ends) {
  forget();
  begin(start);
  while (nextAccept())
    ends.push_back(at_);
}

bool Machine::nextAccept() {
  const Instruction *code = program_->code.data();
  while (backtrack()) {
    while (code[pc_].op != Op::Accept && step(code[pc_])) {
      if (++steps_ > budget_)
        return false;
    }
    if (code[pc_].op == Op::Accept)
      return true;
  }
  return false;
}

std::string_view Machine::leadingText(uint32_t pc) const {
  const Instruction *next = &program_->code[pc];
  while (next->op == Op::Save)
    ++next;
  bool isText = next->op == Op::Literal || next->op == Op::Hole;
  return isText && !program_->ignoreCase ? textOf(*next) : std::string_view();
}

bool Machine::backtrack() {
  if (stack_.size() > maxFrames)
    steps_ = budget_;
  while (!stack_.empty() && ++steps_ <= budget_) {
    Frame frame = stack_.back();
    stack_.pop_back();
    if (frame.kind == Frame::Kind::Restore) {
      slots_[frame.pc] = frame.high;
    } else if (frame.kind == Frame::Kind::Longest) {
      std::ranges::sort(collected_);
      collected_.erase(std::unique(collected_.begin(), collected_.end()), collected_.end());
      for (uint32_t end : collected_)
        stack_.push_back({Frame::Kind::Resume, frame.pc, end, end});
    } else {
      pc_ = frame.pc;
      at_ = frame.high;
      // After a run, only the places where the next literal starts are worth a try.
      if (std::string_view next = at_ > frame.low ? leadingText(pc_) : ""; !next.empty()) {
        while (at_ > frame.low &&
               (at_ + next.size() > subject_.size() || subject_[at_] != next.front() ||
                subject_[at_ + next.size() - 1] != next.back()))
          --at_;
        steps_ += (frame.high - at_) / bytesPerStep;
      }
      if (at_ > frame.low)
        stack_.push_back({Frame::Kind::Resume, pc_, at_ - 1, frame.low});
      return true;
    }
  }
  return false;
}

// On success it moves to the next instruction. On failure `pc_` stays.
bool Machine::step(const Instruction &instruction) {
  bool succeeded = true;
  switch (instruction.op) {
  case Op::Literal:
  case Op::Hole:
    succeeded = consume(textOf(instruction), program_->ignoreCase);
    break;
  case Op::Run:
    succeeded = enterRun(instruction);
    break;
  case Op::Anchor:
    succeeded = holds(instruction.anchor);
    break;
  case Op::Save:
    stack_.push_back({Frame::Kind::Restore, instruction.operand, slots_[instruction.operand]});
    slots_[instruction.operand] = at_;
    break;
  case Op::BackReference: {
    uint32_t begin = slots_[instruction.operand];
    uint32_t end = slots_[instruction.operand + 1];
    // FileCheck compares these exactly even under --ignore-case.
    succeeded = end != unset && begin <= end && consume(subject_.substr(begin, end - begin), false);
    break;
  }
  case Op::Split:
    succeeded = !remembering(instruction) || !tried(at_);
    if (succeeded)
      stack_.push_back({Frame::Kind::Resume, instruction.operand, at_, at_});
    break;
  case Op::Jump:
    pc_ = instruction.operand;
    return true;
  case Op::Progress:
    succeeded = at_ > slots_[instruction.operand];
    break;
  // With back-references, FileCheck's engine takes the first alternative, not the longest.
  case Op::Longest:
    if (!program_->hasBackReferences) {
      collected_.clear();
      stack_.push_back({Frame::Kind::Longest, instruction.operand});
    }
    break;
  case Op::Collect:
    succeeded = program_->hasBackReferences;
    if (!succeeded)
      collected_.push_back(at_);
    break;
  case Op::Accept:
    break;
  }
  pc_ += succeeded;
  return succeeded;
}

bool Machine::consume(std::string_view text, bool ignoreCase) {
  std::string_view here = subject_.substr(at_, text.size());
  at_ += here.size();
  steps_ += here.size() / (bytesPerStep * bytesPerStep);
  return ignoreCase ? std::ranges::equal(here, text, {}, toLower, toLower) : here == text;
}

bool Machine::enterRun(const Instruction &run) {
  bool remember = remembering(run);
  bool open = run.max == unbounded;
  if (remember && tried(at_))
    return false;
  uint32_t start = at_;
  uint32_t low = start + run.min;
  size_t limit = open ? subject_.size() : std::min<size_t>(subject_.size(), start + run.max);
  const ByteSet &set = *run.set;
  auto continues = [&](size_t at) { return set[static_cast<unsigned char>(subject_[at])]; };
  if (remember && open) {
    // Entering further on gives a subset of these ends, and where that was done they are tried.
    while (at_ < limit && continues(at_) && (at_ < low || !tried(at_ + 1 - run.min)))
      ++at_;
  } else {
    while (at_ < limit && continues(at_))
      ++at_;
  }
  steps_ += (at_ - start) / bytesPerStep;
  if (at_ <= low)
    return at_ == low;
  stack_.push_back({Frame::Kind::Resume, pc_ + 1, at_, low});
  return false; // `backtrack` picks the first end to try.
}

bool Machine::holds(Anchor anchor) const {
  char before = at_ > 0 ? subject_[at_ - 1] : '\n';
  char after = at_ < subject_.size() ? subject_[at_] : '\n';
  switch (anchor) {
  case Anchor::LineStart:
    return before == '\n';
  case Anchor::LineEnd:
    return after == '\n';
  case Anchor::WordStart:
    return !isWordCharacter(before) && isWordCharacter(after);
  case Anchor::WordEnd:
    return isWordCharacter(before) && !isWordCharacter(after);
  }
  return false;
}

bool Machine::remembering(const Instruction &instruction) const {
  return steps_ > rememberAfter_ && instruction.pure;
}

bool Machine::tried(uint32_t position) {
  size_t state = size_t{position - triedBase_} * program_->code.size() + pc_;
  if (state >= maxRememberedStates)
    return false;
  if (state >= tried_.size())
    tried_.resize(std::min(maxRememberedStates, 2 * state + 64));
  bool before = tried_[state];
  tried_[state] = true;
  return before;
}

} // namespace filecheck::regex
