// The program's log, on standard error, which editors keep for their users.
#pragma once

#include <exception>
#include <fmt/format.h>
#include <functional>

namespace filecheck {

enum class LogLevel { Error, Verbose };

void setLogLevel(LogLevel level);
/// `listener` gets every line, whatever the level, on any thread. It may be empty.
void setLogListener(std::function<void(const std::string &)> listener);

void writeLog(LogLevel level, std::string_view line);

template <typename... Values>
void logLine(LogLevel level, fmt::format_string<Values...> format, Values &&...values) {
  writeLog(level, fmt::format(format, std::forward<Values>(values)...));
}

/// Keeps one failed task from ending the server.
template <typename Function> void logFailure(const Function &task) {
  try {
    task();
  } catch (const std::exception &error) {
    logLine(LogLevel::Error, "internal error: {}", error.what());
  }
}

} // namespace filecheck
