#include "core/edit/causes.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

namespace filecheck {
namespace {

constexpr std::array<std::string_view, 3> classNames{"renamed", "added", "changed"};
constexpr size_t idDigits = 6;

} // namespace

std::string_view nameOf(EditClass kind) { return classNames[static_cast<size_t>(kind)]; }

// FNV-1a, since `std::hash` may differ from one build to the next.
std::string EditCause::id() const {
  uint32_t hash = 2166136261;
  for (char c : fmt::format("{} {}", nameOf(kind), summary))
    hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
  return fmt::format("{:0{}x}", (hash >> 24) ^ (hash & 0xffffff), idDigits);
}

EditClass classOf(std::span<const EditCause> causes) {
  return causes.empty() ? EditClass::Renamed
                        : std::ranges::max_element(causes, {}, &EditCause::kind)->kind;
}

bool CauseFilter::isValidName(std::string_view name) {
  return std::ranges::count(classNames, name) > 0 ||
         (name.size() == idDigits && name.find_first_not_of("0123456789abcdef") == name.npos);
}

bool CauseFilter::accepts(const EditCause &cause) const {
  return names.contains(nameOf(cause.kind)) || names.contains(cause.id());
}

bool CauseFilter::accepts(std::span<const EditCause> causes) const {
  return std::ranges::all_of(causes, [&](const EditCause &cause) { return accepts(cause); });
}

} // namespace filecheck
