// What the text of a test's lit configs shows, without running them.
//
// A config is a program, so this only bounds what it can do. A feature that no string of a config
// spells cannot be defined, and a folder whose config reads
//
//   if not "X86" in config.root.targets:
//       config.unsupported = True
//
// is taken to ensure whatever its conditions name.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace filecheck {

struct ConfigText {
  explicit ConfigText(std::string_view source);

  std::string code;                           ///< Without comments.
  std::string conditions;                     ///< Those of its `if`s, if it can rule tests out.
  std::set<std::string, std::less<>> strings; ///< Its literals.
  std::vector<std::string> features;          ///< Those that it plainly adds.
  std::vector<std::string> stems;             ///< How the names start that it may put together.
  bool hidesFeatures = false;                 ///< Other code, or a computed value, may add any.
};

/// Without configs, the test is taken to follow LLVM's conventions.
struct SuiteText {
  std::vector<std::shared_ptr<const ConfigText>> roots;   ///< The suite's config and site config.
  std::vector<std::shared_ptr<const ConfigText>> folders; ///< Each `lit.local.cfg` above the test.
  std::vector<std::string> ownFeatures;                   ///< From the settings.

  bool hasAssertsFeature() const;
  /// Whether it is built like LLVM's suites, or its config speaks of Windows.
  bool mayRunOnWindows() const;
  /// The feature that says that a back end such as `X86` is built. Empty if the suite has none.
  std::string featureOf(std::string_view backEnd) const;

  /// Whether the conditions of a folder's config have `text`, in any case.
  bool folderAsksFor(std::string_view text) const;
  /// Whether one asks about the machine, other than to list default targets that it rules out.
  bool folderPicksMachines() const;
  /// Whether one may skip its tests on a machine with that default target.
  bool folderMayRuleOut(std::string_view triple) const;

  bool mayDefine(std::string_view feature) const;
  /// Whether `mayDefine` has seen all that there is.
  bool showsAllFeatures() const;
  /// Those that are surely features on some machine.
  std::vector<std::string_view> knownFeatures() const;
};

inline constexpr std::string_view registeredTarget = "-registered-target";

} // namespace filecheck
