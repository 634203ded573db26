// The values of a call's variables at one point of its run.
#pragma once

#include "core/syntax/check_file.h"

namespace filecheck {

class Variables {
public:
  struct Entry {
    std::string_view value;  ///< Null when there is none.
    uint32_t definer = none; ///< The search that bound it, or that failed to.

    /// Its definition failed, so nobody knows what it would have been.
    bool isLost() const { return !value.data() && definer != none; }
  };

  explicit Variables(const CheckFile &checks)
      : entries_(checks.variableLimit), dropsNumbersOnce_(checks.flags.dialect->dropsNumbersOnce) {
    for (const Predefinition &definition : checks.predefinitions)
      if (definition.value)
        set(definition.pattern->mentions.back(), {*definition.value});
  }

  Entry &operator[](VariableId variable) { return entries_[variable]; }

  /// Appends a value for each mention: the current one for a use, and none for the others.
  void read(const Pattern &pattern, std::vector<std::string_view> &values) const {
    for (const Mention &mention : pattern.mentions)
      values.push_back(mention.role == Mention::Role::Use ? entries_[mention.variable].value
                                                          : std::string_view());
  }

  void bind(const Pattern &pattern, const std::string_view *values, uint32_t search) {
    for (const Mention &mention : pattern.mentions) {
      if (mention.defines())
        set(mention, {values ? *values : std::string_view(), search});
      values += values != nullptr;
    }
  }

  void lose(const Pattern &pattern, uint32_t search) { bind(pattern, nullptr, search); }

  void set(const Mention &mention, Entry entry) {
    Entry &old = entries_[mention.variable];
    if (!mention.global && old.definer == none)
      locals_.push_back(mention.variable);
    old = entry;
  }

  void clearLocals() {
    for (VariableId variable : locals_)
      if (!keepsNumbers_ || !isNumeric(variable))
        entries_[variable] = {};
    locals_.clear();
    keepsNumbers_ = dropsNumbersOnce_;
  }

private:
  std::vector<Entry> entries_;
  std::vector<VariableId> locals_;
  bool dropsNumbersOnce_;
  bool keepsNumbers_ = false;
};

} // namespace filecheck
