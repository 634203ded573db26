// The substitutions that are known without a lit configuration.
#pragma once

#include "core/script/spelled.h"

namespace filecheck {

/// Commands are expanded with these in place of real paths. So one expansion serves every run, and
/// no character of a file's name is ever read as shell syntax.
namespace placeholder {
inline constexpr std::string_view folder = "/LIT_TEST_FOLDER_7";
inline constexpr std::string_view name = "LIT_TEST_NAME_7";
inline constexpr std::string_view work = "/LIT_WORK_FOLDER_7";
inline constexpr std::string_view test = "/LIT_TEST_FOLDER_7/LIT_TEST_NAME_7";
inline constexpr std::string_view temporary = "/LIT_WORK_FOLDER_7/Output/LIT_TEST_NAME_7.tmp";
} // namespace placeholder

struct Substitution {
  std::string key;
  Spelled value;
  bool wholeWord = false; ///< The key is left alone where a longer name starts with it.
};

/// What the clang family expands to. Paths are quoted for the shell.
struct Toolchain {
  std::string clang = "clang";
  std::string includeFolder = "include";
  std::string triple = "x86_64-unknown-linux-gnu";
};

/// The user's `own`, then those of LLVM's suites, then lit's. A value is expanded by later entries.
std::vector<Substitution>
builtinSubstitutions(std::span<const std::pair<std::string, std::string>> own,
                     const Toolchain &toolchain = {});

} // namespace filecheck
