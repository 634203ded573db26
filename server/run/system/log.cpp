#include "server/run/system/log.h"

#include "server/run/system/printable.h"

#include <cstdio>
#include <fmt/chrono.h>
#include <mutex>

namespace filecheck {
namespace {

struct {
  std::mutex mutex;
  LogLevel level = LogLevel::Error;
  std::function<void(const std::string &)> listener;
} theLog;

std::tm localTime() {
  std::time_t now = std::time(nullptr);
  std::tm time{};
  ::localtime_r(&now, &time);
  return time;
}

} // namespace

void setLogLevel(LogLevel level) {
  std::scoped_lock lock(theLog.mutex);
  theLog.level = level;
}

void setLogListener(std::function<void(const std::string &)> listener) {
  std::scoped_lock lock(theLog.mutex);
  theLog.listener = std::move(listener);
}

void writeLog(LogLevel level, std::string_view line) {
  std::scoped_lock lock(theLog.mutex);
  if (theLog.listener)
    theLog.listener(printable(line));
  if (level <= theLog.level)
    std::fputs(fmt::format("filecheck-lsp: {:%T} {}\n", localTime(), printable(line)).c_str(),
               stderr);
}

} // namespace filecheck
