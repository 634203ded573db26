#include "core/regex/searcher.h"

#include "core/text/characters.h"

#include <algorithm>
#include <cstring>

namespace filecheck::regex {

size_t findText(std::string_view subject, std::string_view text, size_t from, bool ignoreCase) {
  if (ignoreCase) {
    auto found = std::ranges::search(subject.substr(from), text, {}, toLower, toLower);
    return found.empty() ? npos : found.begin() - subject.begin();
  }
  // Most matches are on the next line, where setting `memmem` up would cost more than it saves.
  constexpr size_t nearby = 128;
  if (size_t at = subject.substr(0, from + nearby + text.size()).find(text, from); at != npos)
    return at;
  const void *found =
      memmem(subject.data() + from, subject.size() - from, text.data(), text.size());
  return found ? static_cast<const char *>(found) - subject.data() : npos;
}

Searcher::Plan Searcher::plan(const Program &program) const {
  Plan plan{.lead = machine_.leadingText(0)};
  bool first = true;
  for (const Instruction &instruction : program.code) {
    if (instruction.op == Op::Literal || instruction.op == Op::Hole) {
      std::string_view text = machine_.textOf(instruction);
      if (instruction.required && plan.singleLine && text.size() > plan.needle.size())
        plan.needle = text;
      plan.singleLine &= text.find('\n') == npos;
    } else if (instruction.op == Op::Run) {
      if (first && instruction.max == unbounded && instruction.pure)
        plan.leadingRun = instruction.set;
      plan.singleLine &= !(*instruction.set)['\n'];
    }
    first &= instruction.op == Op::Save;
  }
  return plan;
}

Searcher::Result Searcher::search(const Program &program, std::string_view subject,
                                  std::span<const std::string_view> holes) {
  if (program.tooLarge)
    return Result::TooExpensive;
  machine_.load(program, subject, holes);
  Plan plan = this->plan(program);
  furthest_ = plan.singleLine ? npos : subject.size();

  for (size_t start = 0; start <= subject.size() && !machine_.exhausted();) {
    size_t last = subject.size();
    if (!plan.needle.empty()) {
      last = findText(subject, plan.needle, start, program.ignoreCase);
      if (last == npos)
        break;
      if (plan.needle == plan.lead)
        start = last;
      else if (size_t newline = subject.substr(start, last - start).rfind('\n'); newline != npos)
        start += newline + 1;
    }
    if (tryStarts(plan, subject, start, last) && !machine_.exhausted())
      return Result::Found;
  }
  return machine_.exhausted() ? Result::TooExpensive : Result::NotFound;
}

// On failure, leaves `start` past `last`.
bool Searcher::tryStarts(const Plan &plan, std::string_view subject, size_t &start, size_t last) {
  for (; start <= last && !machine_.exhausted(); ++start) {
    if (!plan.lead.empty() && !subject.substr(start).starts_with(plan.lead.front()))
      continue;
    if (plan.singleLine && (furthest_ == npos || start > furthest_)) {
      furthest_ = std::min(subject.find('\n', start), subject.size());
      machine_.forget();
    }
    if (auto end = machine_.longestFrom(start, furthest_)) {
      match_ = {static_cast<uint32_t>(start), *end};
      return true;
    }
    // A start inside a leading run has only ends that have just failed.
    while (plan.leadingRun && start < subject.size() &&
           (*plan.leadingRun)[static_cast<unsigned char>(subject[start])])
      ++start;
  }
  return false;
}

} // namespace filecheck::regex
