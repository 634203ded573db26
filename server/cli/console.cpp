#include "server/cli/console.h"

#include "server/run/system/files.h"
#include "server/run/system/printable.h"

#include <fmt/format.h>
#include <unistd.h>
#include <utility>

namespace filecheck {

void print(std::string_view text, std::FILE *stream) {
  bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (!written && stream == stdout)
    throwSystemError("write", "standard output");
}

void complain(std::string_view message) {
  print(fmt::format("filecheck-lsp: {}\n", printable(message)), stderr);
}

bool isTerminal(std::FILE *stream) {
  return ::isatty(::fileno(stream)) && environmentValue("TERM") != "dumb";
}

void ProgressBar::show(size_t done, size_t total, size_t failed) {
  constexpr size_t width = 30;
  if (!enabled_ || total < 2)
    return;
  std::string bar(done * width / total, '=');
  bar.resize(width, ' ');
  print(fmt::format("\r[{}] {}/{}{}{}", bar, done, total,
                    failed ? fmt::format(", {} failed", failed) : "", "\x1b[K"),
        stderr);
  shown_ = true;
}

void ProgressBar::hide() {
  if (std::exchange(shown_, false))
    print("\r\x1b[K", stderr);
}

} // namespace filecheck
