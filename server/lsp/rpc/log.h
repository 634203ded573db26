// The server's log, on standard error, which editors keep for their users.
#pragma once

#include "core/text/concat.h"
#include "server/lsp/convert/unicode.h"

#include <cstdio>
#include <exception>

namespace filecheck::lsp {

template <typename... Parts> void logLine(const Parts &...parts) {
  std::fputs(displayable(concat("filecheck-lsp: ", parts..., '\n')).c_str(), stderr);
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
