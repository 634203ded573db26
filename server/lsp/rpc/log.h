// Logs what goes wrong in a task that has nobody to tell.
#pragma once

#include "server/run/system/log.h"

#include <exception>

namespace filecheck::lsp {

/// Keeps one failed task from ending the server.
template <typename Function> void logFailure(const Function &task) {
  try {
    task();
  } catch (const std::exception &error) {
    logLine(LogLevel::Error, "internal error: {}", error.what());
  }
}

} // namespace filecheck::lsp
