// The program's standard output and error.
#pragma once

#include <cstdio>
#include <string_view>

namespace filecheck {

void print(std::string_view text, std::FILE *stream = stdout);

/// One printable line on standard error, after the program's name.
void complain(std::string_view message);

/// Whether `stream` is a terminal that can move its cursor.
bool isTerminal(std::FILE *stream);

/// A line at the foot of the terminal. It does nothing elsewhere.
class ProgressBar {
public:
  ~ProgressBar() { hide(); }

  void show(size_t done, size_t total, size_t failed);
  void hide();

private:
  bool enabled_ = isTerminal(stderr);
  bool shown_ = false;
};

} // namespace filecheck
