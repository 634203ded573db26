// The commands. Each returns its exit status.
#pragma once

#include "server/cli/fix.h"
#include "server/run/settings/settings.h"

#include <string>
#include <vector>

namespace filecheck {

namespace exit_status {
inline constexpr int success = 0;
inline constexpr int findings = 1; ///< A test fails, or a lint has something to say.
inline constexpr int trouble = 2;  ///< Bad usage, or a file that cannot be read or written.
} // namespace exit_status

int runCommandLine(int argc, char **argv);

/// Takes the words after `match`, and returns FileCheck's exit status.
int runMatch(std::vector<std::string> words);

int runTrust(const std::string &folder, bool revoke);
int listTrust();
int runDoctor(const std::string &file, const Settings &settings);

struct CheckOptions {
  std::vector<std::string> paths;
  std::optional<std::string> changedSince; ///< A git revision.
  Settings settings;
  Format format = Format::Text;
  unsigned jobs = 0; ///< Zero means the cores.
  bool runs = false; ///< `check` runs the tests, and `lint` only reads them.
  bool reviews = false;
  std::string against; ///< For a review: see `ReviewRequest`.
  bool fixes = false;
  FixOptions fix;
  bool listsCauses = false; ///< The fixes are only worked out, and printed by cause.
  bool asks = false;        ///< The user picks the causes to fix.
};

/// `check`, `review` and `lint`.
int runCheck(CheckOptions options);

} // namespace filecheck
