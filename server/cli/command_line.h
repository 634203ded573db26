// Reads the command line of everything but `match`, and runs the command.
#pragma once

namespace filecheck {

/// The exit statuses of the commands.
namespace exit_status {
inline constexpr int success = 0;
inline constexpr int findings = 1; ///< A test fails, or a lint has something to say.
inline constexpr int trouble = 2;  ///< Bad usage, or a file that cannot be read or written.
} // namespace exit_status

int runCommandLine(int argc, char **argv);

} // namespace filecheck
