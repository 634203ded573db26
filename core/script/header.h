// The header of a test that has no RUN lines, by which a project's own runner names its calls.
//
// A format is data: FileCheck patterns whose variables say what a line means. With
//
//   TEST:{{.*}}filecheck=[[PREFIX:[A-Z]+]]
//
// the line `//TEST:SIMPLE(filecheck=SPV):` is a call with the prefix `SPV`.
#pragma once

#include "core/script/spelled.h"
#include "core/text/text.h"

namespace filecheck {

struct HeaderFormat {
  std::string files;              ///< A shell pattern for the end of a path.
  std::vector<std::string> lines; ///< Patterns. docs/settings.md lists their variables.
  std::string flags;              ///< What every call is given.
};

/// Those of rustc and Slang.
std::span<const HeaderFormat> shippedHeaderFormats();

/// Why `pattern` cannot be a line of a format.
std::optional<std::string> faultInHeaderLine(std::string_view pattern);

struct HeaderCall {
  Range range;
  Spelled revision;
  std::vector<Spelled> flags;          ///< For FileCheck, prefixes included.
  std::vector<Spelled> arguments;      ///< For the command that produces its input.
  std::vector<std::string> directives; ///< For `compiletest.h`.
};

struct Header {
  std::vector<HeaderCall> calls; ///< None if the text is no test of this format.
  /// Prefixes that are not FileCheck's to read, or whose call is switched off.
  std::vector<std::string> otherPrefixes;
};

/// With `isTest`, a text that has checks is a test even without a header.
Header readHeader(const Text &text, const HeaderFormat &format, bool isTest = false);

} // namespace filecheck
