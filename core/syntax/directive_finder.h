// Finds directives by FileCheck's rule, in which comments play no part.
#pragma once

#include "core/syntax/directive.h"
#include "core/syntax/flags.h"
#include "core/syntax/pattern_pool.h"

#include <array>

namespace filecheck {

/// What follows a prefix, up to and including the colon.
struct Head {
  Directive::Kind kind = Directive::Kind::Plain;
  uint32_t size = 0;
  uint32_t count = 1;
  bool literal = false;
};

/// Absent when `afterPrefix` leaves the prefix as plain text.
std::optional<Head> readHead(std::string_view afterPrefix);

/// If not, the dialect takes the head as plain text.
bool existsIn(const CheckDialect &dialect, const Head &head);

class DirectiveFinder {
public:
  /// The pool must stay locked while the finder is used.
  DirectiveFinder(const Flags &flags, PatternPool &pool);

  /// Appends the directives of one line. It has more than one only if it holds a lone CR.
  void find(std::string_view line, uint32_t number, std::vector<Directive> &directives) const;

private:
  struct Prefix {
    std::string_view text;
    std::optional<uint16_t> index; ///< Absent for a comment prefix.
  };

  Directive read(std::string_view line, uint32_t column, const Prefix &prefix,
                 const Head &head) const;

  const Flags &flags_;
  PatternPool &pool_;
  std::vector<Prefix> prefixes_; ///< The longest first.
  std::array<bool, 256> startsPrefix_{};
};

} // namespace filecheck
