#include "core/syntax/dialect.h"

#include "core/text/substrings.h"

#include <charconv>

namespace filecheck {

constexpr CheckDialect fileCheck22{.name = "22", .title = "FileCheck 22"};

namespace {

using Blocks = CheckDialect::Blocks;
using Suffixes = CheckDialect::Suffixes;

constexpr CheckDialect fileCheck23{
    .name = "23", .title = "FileCheck 23", .splitsCheckPrefix = true, .maxBackReference = 20};

constexpr CheckDialect fileCheck18{
    .name = "18", .title = "FileCheck 18 to 21", .dropsNumbersOnce = true};

constexpr CheckDialect fileCheck15{.name = "15",
                                   .title = "FileCheck 15 to 17",
                                   .groupsEveryRegex = true,
                                   .has64BitNumbers = true,
                                   .dropsNumbersOnce = true};

constexpr CheckDialect fileCheck14{.name = "14",
                                   .title = "FileCheck 14",
                                   .hasEarlyLit = true,
                                   .rejectsUnderscore = false,
                                   .groupsEveryRegex = true,
                                   .has64BitNumbers = true,
                                   .dropsNumbersOnce = true};

constexpr CheckDialect fileCheck3{.name = "3.7",
                                  .title = "FileCheck 3.7",
                                  .splitsCheckPrefix = true,
                                  .allowsUnusedPrefixes = true,
                                  .hasComments = false,
                                  .hasEarlyLit = true,
                                  .suffixes = Suffixes::Early,
                                  .rejectsUnderscore = false,
                                  .rejectsJoinedNot = false,
                                  .groupsEveryRegex = true,
                                  .overlapsDags = true};

constexpr CheckDialect python1{.name = "python",
                               .title = "Python's filecheck",
                               .splitsCheckPrefix = true,
                               .allowsUnusedPrefixes = true,
                               .rejectsUnderscore = false,
                               .rejectsJoinedNot = false,
                               .blocks = Blocks::Named,
                               .maxBackReference = 99,
                               .isPython = true};

constexpr CheckDialect python0{.name = "python-0",
                               .title = "Python's filecheck 0.0",
                               .hasComments = false,
                               .suffixes = Suffixes::Minimal,
                               .rejectsUnderscore = false,
                               .rejectsJoinedNot = false,
                               .blocks = Blocks::LineOnly,
                               .isPython = true,
                               .takesWholeLines = true};

/// `version` starts with LLVM's major number.
const CheckDialect *dialectOfLlvm(std::string_view version) {
  int major = 0;
  std::from_chars(version.data(), version.data() + version.size(), major);
  // `-EMPTY` came with 7. From there on, 14 is the nearest that is known.
  for (auto [first, dialect] : {std::pair{23, &fileCheck23},
                                {22, &fileCheck22},
                                {18, &fileCheck18},
                                {15, &fileCheck15},
                                {7, &fileCheck14},
                                {3, &fileCheck3}})
    if (major >= first)
      return dialect;
  return nullptr;
}

} // namespace

const CheckDialect *dialectNamed(std::string_view name) {
  for (const CheckDialect *dialect : {&python1, &python0})
    if (dialect->name == name)
      return dialect;
  return name.find_first_not_of(".0123456789") == npos ? dialectOfLlvm(name) : nullptr;
}

const CheckDialect *dialectOfVersion(std::string_view text) {
  constexpr std::string_view llvm = "LLVM version ";
  if (size_t at = text.find(llvm); at != npos)
    return dialectOfLlvm(text.substr(at + llvm.size()));
  if (text.starts_with("filecheck version "))
    return &python1;
  return text.starts_with("filecheck: Python port") ? &python0 : nullptr;
}

const CheckDialect &dialectOfProgram(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  if (name == "filecheck")
    return python1;
  constexpr std::string_view versioned = "FileCheck-";
  const CheckDialect *dialect =
      name.starts_with(versioned) ? dialectOfLlvm(name.substr(versioned.size())) : nullptr;
  return dialect ? *dialect : fileCheck23;
}

} // namespace filecheck
