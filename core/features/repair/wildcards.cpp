#include "core/features/repair/rewording.h"

#include "core/edit/pattern_writer.h"
#include "core/match/tokens.h"
#include "core/text/characters.h"

#include <fmt/format.h>

namespace filecheck::repairing {
namespace {

/// The `v` of `v12`; empty for a number. Absent if the value does not end in digits.
std::optional<std::string_view> leadOf(std::string_view value) {
  size_t digits = value.find_last_not_of("0123456789") + 1;
  return digits == value.size() ? std::nullopt : std::optional(value.substr(0, digits));
}

} // namespace

std::optional<std::string> regexForKind(std::string_view found, std::string_view before) {
  if (before.ends_with('%'))
    return std::string(regexForName(found));
  if (found.starts_with('%') && found.size() > 1)
    return fmt::format("%{}", regexForName(found.substr(1)));
  std::optional<std::string_view> lead = leadOf(found);
  if (lead == "-")
    return "-?[0-9]+";
  auto isPlain = [](char c) { return isLetter(c) || c == '!' || c == '#' || c == '@'; };
  if (!lead || lead->empty() || !std::ranges::all_of(*lead, isPlain))
    return std::nullopt;
  return fmt::format("{}[0-9]+", *lead);
}

std::vector<std::string> tighterRegexes(std::string_view body, std::string_view wanted) {
  size_t run = std::min(body.find(".*"), body.find(".+"));
  if (run == npos)
    return {};
  std::vector<std::string> regexes;
  for (std::string_view stops : {",", " ", ":", ")", " ,:()"})
    if (wanted.find_first_of(stops) == npos)
      regexes.push_back(
          fmt::format("{}[^{}]+{}", body.substr(0, run), stops, body.substr(run + 2)));
  return regexes;
}

bool isSameKind(std::string_view a, std::string_view b) {
  if (a.empty() || b.empty())
    return false;
  auto isSigil = [](char c) { return std::string_view("%@!#$^").find(c) != npos; };
  if (isSigil(a.front()) || isSigil(b.front()))
    return a.front() == b.front();
  return leadOf(a) && leadOf(b) ? leadOf(a)->empty() == leadOf(b)->empty()
                                : isLetter(a.front()) == isLetter(b.front());
}

} // namespace filecheck::repairing
