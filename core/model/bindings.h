// Which definition each use of a variable reads, in one call. Needs no output.
#pragma once

#include "core/syntax/check_file.h"

namespace filecheck {

/// One mention of a variable.
struct Site {
  uint32_t pattern = none; ///< As numbered by `CheckFile::pattern`.
  uint32_t mention = 0;

  const Mention &in(const CheckFile &checks) const {
    return checks.pattern(pattern).mentions[mention];
  }
  auto operator<=>(const Site &) const = default;
};

struct Link {
  enum class Reach : uint8_t {
    Reaches,
    NeverDefined, ///< Not before this use, at least. `definition` is empty.
    InNot,        ///< `definition` is in a NOT, which binds nothing when it holds.
    OutOfScope,   ///< `--enable-var-scope` dropped `definition` at a label.
  };

  Site use;
  Site definition;
  Reach reach = Reach::Reaches;

  bool operator==(const Link &) const = default;
};

struct Bindings {
  /// In the order that FileCheck reads the uses. A use in a COUNT or an implicit NOT is read more
  /// than once, and can have several links.
  std::vector<Link> links;
  std::vector<uint32_t> unbound; ///< The indices of the links that do not reach.
};

Bindings bind(const CheckFile &checks);

/// Whether two versions of a check file are sure to have equal bindings. Cheaper than `bind`.
bool bindAlike(const CheckFile &a, const CheckFile &b);

} // namespace filecheck
