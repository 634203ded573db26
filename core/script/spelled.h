// Text that remembers, through substitution and unquoting, where a document spells each byte.
#pragma once

#include "core/script/call.h"

#include <string>
#include <string_view>
#include <vector>

namespace filecheck {

class Spelled {
public:
  Spelled() = default;
  /// Text that the document does not spell.
  explicit Spelled(std::string_view text);
  /// Text that starts at `start` and stays on its line.
  Spelled(std::string_view text, Position start);

  const std::string &text() const { return text_; }
  size_t size() const { return text_.size(); }
  bool empty() const { return text_.empty(); }

  Spelled slice(size_t begin, size_t end = std::string::npos) const;
  /// Without white space at either end.
  Spelled trimmed() const;
  void append(const Spelled &other, size_t begin = 0, size_t end = std::string::npos);
  void append(std::string_view text);
  /// Replaces every occurrence, from the left.
  void replace(std::string_view key, const Spelled &value);

  /// The runs of bytes that are spelled side by side, in the file at `file`.
  std::vector<Argument::Origin> origins(const std::string &file) const;
  /// The first of those runs.
  std::optional<Range> firstRange() const;

private:
  std::string text_;
  std::vector<Position> places_; ///< One for each byte.
};

} // namespace filecheck
