// The program that a stand-in replaces. A note beside the stand-in's link names it.
#pragma once

#include "server/run/system/files.h"

#include <span>

namespace filecheck {

struct RealFileCheck {
  std::string path;     ///< Empty if none is installed.
  std::string dialect;  ///< Its name. Empty if neither the program's version nor its name tells.
  bool isAsked = false; ///< We are not known to equal it, so it has the last word.

  /// `version` is what the program at `path` prints for `--version`. It is called `name`.
  static RealFileCheck identify(std::string path, std::string_view name, std::string_view version);

  void noteBeside(const std::string &link) const;
  /// For the stand-in that was started as `program`.
  static RealFileCheck replacedBy(const std::string &program);

  /// Runs it in place of this process. Returns only if that fails.
  void become(std::span<const std::string> arguments) const;
  /// Its exit status, and the start of what it prints.
  std::pair<int, std::string> ask(std::span<const std::string> arguments,
                                  const Descriptor &input) const;
};

} // namespace filecheck
