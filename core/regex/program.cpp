#include "core/regex/program.h"

#include <algorithm>

namespace filecheck::regex {
namespace {

constexpr size_t maxInstructions = 100'000;

bool isOneByte(const Node &node) {
  return node.kind == Node::Kind::Byte || node.kind == Node::Kind::Set;
}

} // namespace

ProgramBuilder::ProgramBuilder(bool ignoreCase, size_t expectedSize) {
  program_.ignoreCase = ignoreCase;
  program_.code.reserve(expectedSize);
}

uint32_t ProgramBuilder::emit(Instruction instruction) {
  instruction.required = !inChoice_;
  program_.code.push_back(instruction);
  literalIsOpen_ = false;
  return program_.code.size() - 1;
}

uint32_t ProgramBuilder::label() {
  literalIsOpen_ = false;
  return program_.code.size();
}

void ProgramBuilder::addLiteral(std::string_view text) {
  if (!literalIsOpen_)
    emit({.op = Op::Literal, .operand = static_cast<uint32_t>(program_.literals.size())});
  literalIsOpen_ = true;
  program_.literals += text;
  program_.code.back().size += text.size();
}

void ProgramBuilder::addHole(uint32_t index) { emit({.op = Op::Hole, .operand = index}); }

void ProgramBuilder::addAnchor(Anchor anchor) { emit({.op = Op::Anchor, .anchor = anchor}); }

void ProgramBuilder::addRegex(const Regex &regex) {
  groupsBeforeRegex_ = groupSlots_.size();
  for (uint32_t group = 0; group < regex.groups; ++group)
    newGroup();
  addNode(regex.root);
}

uint32_t ProgramBuilder::newGroup() {
  groupSlots_.push_back(program_.slots);
  program_.slots += 2;
  return groupSlots_.size();
}

uint32_t ProgramBuilder::groupAt(uint32_t slot) const {
  return std::ranges::lower_bound(groupSlots_, slot) - groupSlots_.begin() + 1;
}

uint32_t ProgramBuilder::openGroup() {
  uint32_t group = newGroup();
  emit({.op = Op::Save, .operand = slotOf(group)});
  return group;
}

void ProgramBuilder::closeGroup(uint32_t group) {
  emit({.op = Op::Save, .operand = slotOf(group) + 1});
}

void ProgramBuilder::addBackReference(uint32_t group) {
  program_.hasBackReferences = true;
  emit({.op = Op::BackReference, .operand = slotOf(group)});
}

void ProgramBuilder::addNode(const Node &node) {
  program_.tooLarge |=
      inChoice_ && program_.code.size() + program_.literals.size() > maxInstructions;
  if (program_.tooLarge)
    return;
  switch (node.kind) {
  case Node::Kind::Byte:
    return addLiteral({&node.byte, 1});
  case Node::Kind::Set:
    emit({.op = Op::Run, .min = 1, .max = 1, .set = &node.set});
    return;
  case Node::Kind::Anchor:
    return addAnchor(node.anchor);
  case Node::Kind::BackReference:
    // FileCheck pastes regexes together, so `\1` means the first group of the whole pattern.
    return addBackReference(node.group);
  case Node::Kind::Group:
    emit({.op = Op::Save, .operand = slotOf(groupsBeforeRegex_ + node.group)});
    addNode(node.children.front());
    return closeGroup(groupsBeforeRegex_ + node.group);
  case Node::Kind::Sequence:
    for (const Node &child : node.children)
      addNode(child);
    return;
  case Node::Kind::Repeat:
    if (const Node &body = node.children.front(); isOneByte(body))
      emit({.op = Op::Run, .min = node.min, .max = node.max, .set = &body.set});
    else
      addChoice(node);
    return;
  case Node::Kind::Alternation:
    return addChoice(node);
  }
}

// POSIX wants each part as long as the rest allows, whichever alternative gives that.
void ProgramBuilder::addChoice(const Node &node) {
  bool outermost = !inChoice_;
  uint32_t longest = outermost ? emit({Op::Longest}) : 0;
  inChoice_ = true;
  if (node.kind == Node::Kind::Alternation)
    addAlternation(node);
  else
    addRepeat(node.children.front(), node.min, node.max);
  if (outermost) {
    emit({Op::Collect});
    program_.code[longest].operand = label();
    inChoice_ = false;
  }
}

void ProgramBuilder::addAlternation(const Node &node) {
  std::vector<uint32_t> exits;
  for (size_t branch = 0; branch + 1 < node.children.size(); ++branch) {
    uint32_t split = emit({Op::Split});
    addNode(node.children[branch]);
    exits.push_back(emit({Op::Jump}));
    program_.code[split].operand = label();
  }
  addNode(node.children.back());
  for (uint32_t exit : exits)
    program_.code[exit].operand = label();
}

void ProgramBuilder::addRepeat(const Node &body, uint16_t min, uint16_t max) {
  bool loops = max == unbounded;
  std::vector<uint32_t> skips;
  for (uint32_t copy = 1, copies = loops ? std::max<uint32_t>(min, 1) : max; copy <= copies;
       ++copy) {
    if (copy > min)
      skips.push_back(emit({Op::Split}));
    if (loops && copy == copies)
      addLoop(body);
    else
      addNode(body);
  }
  for (uint32_t skip : skips)
    program_.code[skip].operand = label();
}

void ProgramBuilder::addLoop(const Node &body) {
  uint32_t slot = program_.slots++;
  uint32_t head = emit({.op = Op::Save, .operand = slot});
  addNode(body);
  uint32_t split = emit({Op::Split});
  emit({.op = Op::Progress, .operand = slot});
  emit({.op = Op::Jump, .operand = head});
  program_.code[split].operand = label();
}

// From a group's start to the last reference to it, a position alone does not decide the result.
void ProgramBuilder::markImpure() {
  std::vector<Instruction> &code = program_.code;
  std::vector<bool> referenced(program_.slots);
  size_t last = 0;
  for (size_t at = 0; at < code.size(); ++at) {
    if (code[at].op == Op::BackReference) {
      referenced[code[at].operand] = true;
      last = at;
    }
  }
  size_t first = 0;
  while (first < last && (code[first].op != Op::Save || !referenced[code[first].operand]))
    ++first;
  while (!code[first].required)
    --first;
  while (!code[last].required)
    ++last;
  for (size_t at = first; at <= last; ++at)
    code[at].pure = false;
}

Program ProgramBuilder::finish() {
  emit({Op::Accept});
  if (program_.hasBackReferences)
    markImpure();
  return std::move(program_);
}

} // namespace filecheck::regex
