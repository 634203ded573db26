// The SSA values and blocks that one function defines.
#pragma once

#include "core/ir/functions.h"
#include "core/ir/words.h"
#include "core/text/string_map.h"

namespace filecheck::ir {

struct Value {
  enum class Kind : uint8_t { Parameter, Result, RegionArgument, Block };

  Kind kind = Kind::Result;
  std::string name; ///< As an operand spells it: `%x` or `^bb1`.
  /// Absent for a number that an MLIR operation defines in a way of its own.
  std::optional<Range> definition;
  std::string_view operation; ///< `add` or `arith.addi`, for a result or a region's argument.
};

/// `%x: i32` or `%i = %lower`.
bool isSingleMlirArgument(std::string_view code, const Word &word);

class Values {
public:
  Values(const Text &text, const Function &function);

  const Function &function() const { return function_; }
  /// Those with a definition come first, in order.
  const std::vector<Value> &all() const { return values_; }

  /// What a word on a line of the function names: null for a type, a register or a keyword.
  /// MLIR's sibling regions share names, so it is the closest definition before, if there is one.
  const Value *find(uint32_t line, const Word &word) const;

private:
  void readLine(uint32_t number, std::string_view code, std::vector<std::string_view> &numbered);
  void readMirLine(uint32_t number);
  void add(Value value);

  const Text &text_;
  Function function_;
  std::vector<Value> values_;
  StringMap<std::vector<uint32_t>> byName_;
};

} // namespace filecheck::ir
