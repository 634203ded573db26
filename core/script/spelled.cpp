#include "core/script/spelled.h"

#include <algorithm>

namespace filecheck {
namespace {
constexpr Position nowhere{UINT32_MAX, 0};
}

Spelled::Spelled(std::string_view text) : text_(text), places_(text.size(), nowhere) {}

Spelled::Spelled(std::string_view text, Position start) : text_(text), places_(text.size()) {
  for (Position &place : places_)
    place = {start.line, start.column++};
}

Spelled Spelled::slice(size_t begin, size_t end) const {
  Spelled result;
  result.append(*this, begin, end);
  return result;
}

void Spelled::append(const Spelled &other, size_t begin, size_t end) {
  end = std::min(end, other.size());
  if (begin >= end)
    return;
  text_.append(other.text_, begin, end - begin);
  places_.insert(places_.end(), other.places_.begin() + begin, other.places_.begin() + end);
}

void Spelled::append(std::string_view text) {
  text_ += text;
  places_.resize(text_.size(), nowhere);
}

void Spelled::replace(std::string_view key, const Spelled &value) {
  size_t at = text_.find(key);
  if (at == std::string::npos)
    return;
  Spelled result;
  size_t copied = 0;
  for (; at != std::string::npos; at = text_.find(key, copied)) {
    result.append(*this, copied, at);
    result.append(value);
    copied = at + key.size();
  }
  result.append(*this, copied);
  *this = std::move(result);
}

Spelled Spelled::trimmed() const {
  constexpr std::string_view spaces = " \t\r\n\v\f";
  return slice(text_.find_first_not_of(spaces), text_.find_last_not_of(spaces) + 1);
}

std::vector<Argument::Origin> Spelled::origins(const std::string &file) const {
  std::vector<Argument::Origin> result;
  for (uint32_t at = 0; at < places_.size(); ++at) {
    Position place = places_[at];
    if (place == nowhere)
      continue;
    if (at == 0 || places_[at - 1] == nowhere || result.back().location.range.end != place)
      result.push_back({at, {{place, place}, file}});
    ++result.back().location.range.end.column;
  }
  return result;
}

std::optional<Range> Spelled::firstRange() const {
  auto all = origins({});
  return all.empty() ? std::nullopt : std::optional(all.front().location.range);
}

} // namespace filecheck
