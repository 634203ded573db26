// The server's log, on standard error, which editors keep for their users.
#pragma once

#include "server/lsp/encoding/unicode.h"

#include <cstdio>
#include <exception>
#include <fmt/format.h>

namespace filecheck::lsp {

template <typename... Parts> void logLine(const Parts &...parts) {
  std::fputs(displayable(fmt::format("filecheck-lsp: {}\n", parts...)).c_str(), stderr);
}

/// Keeps one failed task from ending the server.
template <typename Function> void logFailure(const Function &task) {
  try {
    task();
  } catch (const std::exception &error) {
    logLine("internal error: ", error.what());
  }
}

} // namespace filecheck::lsp
