// Tells a renumbering from a wrong operand. Both change `%3` to `%4`.
#pragma once

#include "core/edit/pattern_comparison.h"
#include "core/ir/functions.h"
#include "core/ir/values.h"

#include <map>
#include <set>

namespace filecheck {

/// The literal names of one call's checks, before and after an edit.
class Renames {
public:
  /// `output` must outlive it.
  explicit Renames(const Text &output) : output_(output), functions_(output) {}

  /// `isTied` says that a NEXT holds the directive to its line.
  void add(const NamePair &names, uint32_t outputLine, bool isTied);

  /// Once all are added: the cause, if this pair is part of a renaming that is one to one.
  std::optional<EditCause> causeOf(const NamePair &names, uint32_t outputLine);

  const ir::Functions &functions() const { return functions_; }

private:
  /// A name, after the first line of its function, or `none` if it is global.
  using Name = std::pair<uint32_t, std::string>;
  struct Evidence {
    std::set<std::string> newNames;
    std::set<uint32_t> lines;
    bool isDefined = false;
    bool isDefinedInPlace = false;
  };
  struct Scope {
    std::set<std::string_view, std::less<>> words;
    std::set<std::string, std::less<>> definitions;
  };

  uint32_t scopeOf(std::string_view name, uint32_t outputLine);
  const Scope &read(uint32_t scope);

  const Text &output_;
  ir::Functions functions_;
  ir::Function function_; ///< The last that was asked for.
  std::map<Name, Evidence> byOldName_;
  std::map<Name, std::set<std::string>> byNewName_;
  std::map<uint32_t, Scope> scopes_;
};

} // namespace filecheck
