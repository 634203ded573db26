// Writes a file that belongs to the user, and not to this program.
#pragma once

#include <string>
#include <string_view>

namespace filecheck {

/// Turns the text `before` into `after`. The file keeps its owner, mode and links, and a signal
/// waits until it is whole. Throws, with the file as it was, if it is read-only, no longer holds
/// `before`, or cannot be written. Thread-safe.
void saveUserFile(const std::string &path, std::string_view before, std::string_view after);

} // namespace filecheck
