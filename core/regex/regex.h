// POSIX extended regular expressions, in the dialect that FileCheck accepts.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace filecheck::regex {

using ByteSet = std::bitset<256>;

enum class Anchor : uint8_t { LineStart, LineEnd, WordStart, WordEnd };

constexpr uint16_t unbounded = UINT16_MAX;

struct Node {
  enum class Kind : uint8_t {
    Byte,
    Set,
    Anchor,
    BackReference,
    Group,
    Repeat,
    Sequence,
    Alternation
  };

  Kind kind = Kind::Sequence;
  Anchor anchor{};
  char byte = 0;
  uint16_t min = 0;
  uint16_t max = 0;
  uint32_t group = 0; ///< Counted from 1.
  ByteSet set;        ///< What a `Byte` or a `Set` matches.
  std::vector<Node> children;
};

struct SyntaxError {
  uint32_t offset = 0;
  std::string message;
};

struct Regex {
  Node root;
  uint32_t groups = 0;
  std::optional<SyntaxError> error;
};

enum class Flavor : uint8_t {
  Posix,
  /// Python's syntax, with POSIX's choice among matches. So a lazy repetition is greedy, and a
  /// lookaround always holds.
  Python,
};

Regex parse(std::string_view source, bool ignoreCase, Flavor flavor = Flavor::Posix);

} // namespace filecheck::regex
