// Comments that turn lints off. They have no colon, so neither FileCheck nor lit reads them.
//
//   // filecheck-ignore(perl-regex)                 for the next line
//   // filecheck-ignore(perl-regex) CHECK: {{\d}}   for its own line
//   // filecheck-ignore-file(dead-prefix, after-dag)
#pragma once

#include "core/text/text.h"

namespace filecheck::lints {

/// Whether a comment on or just above `line` turns `code` off for it.
bool isIgnoredAt(const Text &text, uint32_t line, std::string_view code);

/// The codes that a line turns off for the whole file.
std::vector<std::string_view> codesIgnoredInFile(std::string_view line);

} // namespace filecheck::lints
