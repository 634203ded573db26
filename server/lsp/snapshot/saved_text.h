// A file as it is on disk.
#pragma once

#include "core/text/text.h"

#include <memory>

namespace filecheck::lsp {

/// Empty for what is missing, unreadable, too large or not a regular file.
std::shared_ptr<const Text> savedText(const std::string &path);

} // namespace filecheck::lsp
