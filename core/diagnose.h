// Every diagnostic that the check lines of a document earn.
#pragma once

#include "core/model/analysis.h"
#include "core/model/diagnostic.h"

namespace filecheck {

struct TestSetup;

struct DiagnoseOptions {
  std::vector<std::string> disabledLints; ///< Codes. Errors cannot be turned off.
  /// The test is expected to fail or is unsupported here, so what would be an error is information.
  bool failureExpected = false;
  const TestSetup *setup = nullptr;   ///< For a test with RUN lines of its own.
  std::vector<size_t> overruledCalls; ///< Their errors are left out: the real program has spoken.
  std::vector<std::string> otherPrefixes; ///< Something else reads them, so they are not dead.
};

/// Bad flags, malformed directives, failures and lints, in document order. A fault that several
/// calls share is reported once. Without outputs, it reports what the text alone shows.
std::vector<Diagnostic> diagnose(const Analysis &analysis, const DiagnoseOptions &options = {});

/// The part of that which can make a call fail: no lints. Ordered by line.
std::vector<Diagnostic> findErrors(const Analysis &analysis,
                                   std::span<const size_t> skippedCalls = {});

} // namespace filecheck
