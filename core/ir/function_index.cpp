#include "core/ir/function_index.h"

#include "core/text/substrings.h"

#include <fmt/format.h>

namespace filecheck::ir {

FunctionIndex::FunctionIndex(const Text &text) {
  Functions functions(text);
  for (const FunctionHeader &header : functions.headers())
    functions_.push_back(functions.extentOf(header));
}

const Function *FunctionIndex::at(uint32_t line) const {
  auto next = std::ranges::upper_bound(functions_, line, {}, &Function::line);
  return next != functions_.begin() && next[-1].contains(line) ? &next[-1] : nullptr;
}

const Function *FunctionIndex::openedBy(uint32_t line, std::string_view text) const {
  if (const Function *function = at(line))
    return line < function->body ? function : nullptr;
  auto next = std::ranges::upper_bound(functions_, line, {}, &Function::line);
  if (next == functions_.end() || next->language != Language::Assembly)
    return nullptr;
  return containsWord(text, next->plainName(), isAlphanumeric) ? &*next : nullptr;
}

std::string symbolOf(const FunctionHeader &function) {
  return fmt::format("{}{}", function.language == Language::Assembly ? "" : "@", function.name);
}

} // namespace filecheck::ir
