// A test's verdict and diagnostics, the same for the editor and the command line.
#pragma once

#include "core/model/diagnostic.h"
#include "server/run/result/join.h"

namespace filecheck {

enum class Verdict { Pass, Fail, Xfail, Xpass, Unsupported, Unresolved, NotRun };

/// `pass`, `fail`, `xfail`, `xpass`, `unsupported`, `unresolved` or `not-run`.
std::string_view nameOf(Verdict verdict);

struct Report {
  Verdict verdict = Verdict::NotRun;
  std::vector<Diagnostic> diagnostics; ///< On settings, RUN lines and checks, in document order.
  std::vector<size_t> overruledCalls;  ///< Our matcher is wrong about these, by the real one.
};

/// `analysis` is of the test's text, with the calls and outputs of `joined`. Reads no file.
Report judge(const Test &test, const JoinedCalls &joined, const Analysis &analysis);

} // namespace filecheck
