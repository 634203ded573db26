// What an edit does to a test's claims, and the change of the output that made it necessary.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace filecheck {

/// From the most harmless to the least.
enum class EditClass : uint8_t {
  Renamed, ///< The same output under other names or numbers, one to one.
  Added,   ///< All that was checked is still there, in order and on the same values.
  Changed, ///< Something that was checked is gone or different, or may be.
};

std::string_view nameOf(EditClass kind);

/// A difference apart from names, so that it is the same in every file and run.
struct EditCause {
  EditClass kind = EditClass::Changed;
  std::string summary; ///< "`i64 N, ` is gone from calls of `@llvm.lifetime.start`"

  /// Six hex digits.
  std::string id() const;
  auto operator<=>(const EditCause &) const = default;
};

/// The least harmless class among them.
EditClass classOf(std::span<const EditCause> causes);

/// The edits that a user has asked for.
struct CauseFilter {
  std::set<std::string, std::less<>> names; ///< Of classes, and ids of causes.

  static bool isValidName(std::string_view name);
  bool accepts(const EditCause &cause) const;
  /// A line with several causes needs them all.
  bool accepts(std::span<const EditCause> causes) const;
};

} // namespace filecheck
