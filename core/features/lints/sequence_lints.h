// The lints that relate directives of one call to each other.
#pragma once

#include "core/features/lints/outline.h"
#include "core/model/diagnostic.h"
#include "core/syntax/pattern.h"

namespace filecheck::lints {

enum class Role : uint8_t {
  Result,    ///< `%[[V:.*]] = add`
  Parameter, ///< `define void @f(i32 [[V:%.*]])`, `%[[V:.*]]: i32`
  Operand,   ///< `ret i32 [[V:%.*]]`
  Register,  ///< `ldr [[V:r[0-9]+]]`
  Other,     ///< What may outlive a function: metadata, attributes, types, globals, numbers.
};

Role roleOf(const Pattern &pattern, const Mention &definition);

/// Whether a label starts a function, as against a basic block, for a variable in this role.
bool startsFunction(const Pattern &label, Role role);

/// Whether a label names an MLIR operation that may lie within that of `outer`, and see its values.
/// `outer` is null before the first label.
bool mayNestIn(const Pattern &label, const Pattern *outer);

/// An outline, with those of its entries that the patterns' text makes suspicious.
struct Sequence {
  std::shared_ptr<const Outline> outline;
  std::vector<uint32_t> crossings;  ///< Indices into `Outline::crossings`.
  std::vector<uint32_t> recaptures; ///< Indices into `Outline::recaptures`.
};

Sequence sequenceOf(const CheckFile &checks, const Bindings &bindings);

/// For a check file with the same bindings as before, in which the directives `changed` differ.
Sequence updateSequence(const CheckFile &checks, const Sequence &previous, DirectiveSpan changed);

void lintSequence(const CheckFile &checks, const Sequence &sequence,
                  std::vector<Diagnostic> &diagnostics);

/// Each SAME that goes on from another DAG than the one before it.
void lintFurthestDags(const Trace &trace, size_t call, const Outline &outline,
                      std::vector<Diagnostic> &diagnostics);

void lintRecaptures(const Trace &trace, size_t call, const Sequence &sequence,
                    std::vector<Diagnostic> &diagnostics);

} // namespace filecheck::lints
