// The codes of the lints. Users' settings and comments name them, so they never change.
#pragma once

#include <array>
#include <string_view>

namespace filecheck::lints::code {

// Lines that no call reads.
constexpr const char *deadPrefix = "dead-prefix";
constexpr const char *missingColon = "missing-colon";
constexpr const char *misspelledDirective = "misspelled-directive";
constexpr const char *inventedDirective = "invented-directive";
constexpr const char *neverChecked = "never-checked";

// Lines that are read, but not as they were meant.
constexpr const char *ambiguousPrefix = "ambiguous-prefix";
constexpr const char *strayColon = "stray-colon";
constexpr const char *perlRegex = "perl-regex";
constexpr const char *literalBrackets = "literal-brackets";
constexpr const char *commentCloser = "comment-closer";
constexpr const char *proseDirective = "prose-directive";
constexpr const char *afterDag = "after-dag";
constexpr const char *crossLabelVariable = "cross-label-variable";

// These need the output.
constexpr const char *redefinedVariable = "redefined-variable";
constexpr const char *partialLabel = "partial-label";
constexpr const char *matchInPath = "match-in-path";
constexpr const char *matchInEcho = "match-in-echo";
constexpr const char *narrowNot = "narrow-not";
constexpr const char *weakPartialMatch = "weak-partial-match";
constexpr const char *weakOtherFunction = "weak-other-function";

// These are about other machines.
constexpr const char *fragileAsserts = "fragile-asserts";
constexpr const char *fragileBackEnd = "fragile-back-end";
constexpr const char *fragileFeature = "fragile-feature";
constexpr const char *fragilePathSeparator = "fragile-path-separator";
constexpr const char *fragileNumber = "fragile-number";

// A review finds these, by trying the test as it would run there.
constexpr const char *fragileTarget = "fragile-target";
constexpr const char *fragileValueNames = "fragile-value-names";
constexpr const char *fragileSecondRun = "fragile-second-run";
constexpr const char *fragileWorkingDirectory = "fragile-working-directory";
constexpr const char *fragilePathWord = "fragile-path-word";
constexpr const char *fragileVarying = "fragile-varying-output";

constexpr auto all = std::to_array<std::string_view>({deadPrefix,
                                                      missingColon,
                                                      misspelledDirective,
                                                      inventedDirective,
                                                      neverChecked,
                                                      ambiguousPrefix,
                                                      strayColon,
                                                      perlRegex,
                                                      literalBrackets,
                                                      commentCloser,
                                                      proseDirective,
                                                      afterDag,
                                                      crossLabelVariable,
                                                      redefinedVariable,
                                                      partialLabel,
                                                      matchInPath,
                                                      matchInEcho,
                                                      narrowNot,
                                                      weakPartialMatch,
                                                      weakOtherFunction,
                                                      fragileAsserts,
                                                      fragileBackEnd,
                                                      fragileFeature,
                                                      fragilePathSeparator,
                                                      fragileNumber,
                                                      fragileTarget,
                                                      fragileValueNames,
                                                      fragileSecondRun,
                                                      fragileWorkingDirectory,
                                                      fragilePathWord,
                                                      fragileVarying});

} // namespace filecheck::lints::code
