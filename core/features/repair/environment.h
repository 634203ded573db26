// The variables at one point of a repair, which can differ from those of any trace.
#pragma once

#include "core/model/scope.h"

#include <unordered_map>

namespace filecheck::repairing {

class Environment {
public:
  struct Variable {
    std::string_view value; ///< Null when there is none.
    std::string_view name;
    const Pattern *definer = nullptr; ///< Null for a `-D`.
    uint32_t piece = 0;               ///< Of `definer`.
    bool global = false;
    /// The line that defined it was dropped, so its uses have to go too.
    bool orphaned = false;
    size_t age = 0; ///< Greater for a later definition.
  };

  explicit Environment(const CheckFile &checks);
  /// As a trace has them just before a directive.
  static Environment before(const Trace &trace, uint32_t directive);

  const Variable &operator[](VariableId variable) const;
  bool isOrphaned(std::string_view name) const;
  /// A value for each mention: the current one for a use, and none for the others.
  std::vector<std::string_view> read(const Pattern &pattern) const;
  /// The variables that may hold a word of `text`, or the end of one, the latest first.
  std::vector<ScopedVariable> holdersIn(std::string_view text) const;

  /// `values` is by mention. If it is empty, the variables are left without one.
  void bind(const Pattern &pattern, std::span<const std::string_view> values);
  /// Binds what a directive matched in a trace, or was taken to have matched.
  void bindAsTraced(const Trace &trace, uint32_t directive);
  void orphan(const Pattern &pattern);
  /// For a label under `--enable-var-scope`.
  void clearLocals();

  /// `undo(mark())` takes back what is done in between.
  size_t mark() const { return history_.size(); }
  void undo(size_t mark);

private:
  void set(VariableId id, Variable variable);
  void assign(VariableId id, Variable variable);

  std::vector<Variable> variables_;
  std::unordered_multimap<std::string_view, VariableId> byValue_;
  std::vector<std::pair<VariableId, Variable>> history_;
};

} // namespace filecheck::repairing
