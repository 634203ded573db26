#include "core/features/lints/codes.h"
#include "core/features/lints/portability.h"
#include "core/features/lints/prefixes.h"
#include "core/model/wording.h"
#include "core/script/test_setup.h"
#include "core/text/edit_distance.h"

#include <fmt/format.h>

namespace filecheck::lints {
namespace {

/// `REQUIRES: disabled` and `REQUIRES: PR1234` are how people switch a test off.
bool switchesTestOff(std::string_view name) {
  return isRemark(name) || containsAny(skeletonOf(name), {"FALSE", "DISABLE", "NEVER", "BROKEN",
                                                          "FIXME", "TODO", "RDAR", "SKIP"});
}

/// Whether two names are too close to be two features, as `cuda-11` and `cuda-12` are not.
bool isFeatureTypo(std::string_view name, std::string_view known) {
  uint32_t limit = known.size() >= 14 ? 2 : known.size() >= 7 ? 1 : 0;
  return editDistance(skeletonOf(name), skeletonOf(known), limit) <= limit &&
         trailing(name, isDigit) == trailing(known, isDigit) &&
         name.starts_with("no") == known.starts_with("no");
}

/// The back end's feature that `name` is, or seems to stand for. Other builds have other back ends.
std::string targetFeatureLike(std::string_view name, const SuiteText &suite) {
  size_t stem = name.size() - std::min(name.size(), registeredTarget.size());
  std::string lower(name);
  std::ranges::transform(lower, lower.begin(), toLower);
  std::string_view backEnd = backEndOf(lower);
  if (backEnd.empty() || editDistance(name.substr(stem), registeredTarget, 4) > 4)
    return {};
  return suite.featureOf(backEnd);
}

} // namespace

void lintFeatures(const TestSetup &setup, std::vector<Diagnostic> &diagnostics) {
  const SuiteText &suite = setup.suite;
  if (!setup.script->errors.empty())
    return;
  for (const auto &[name, range, keyword] : setup.features) {
    if (contains(name, "{{") || suite.mayDefine(name) || switchesTestOff(name))
      continue;
    std::string meant = targetFeatureLike(name, suite);
    if (meant == name || (meant.empty() && name.ends_with(registeredTarget)))
      continue;
    bool isTypo = !meant.empty();
    if (!isTypo) {
      NearestWord nearest(name);
      for (std::string_view known : suite.knownFeatures())
        nearest.consider(known);
      meant = nearest.word();
      isTypo = !meant.empty() && isFeatureTypo(name, meant);
    }
    if (!isTypo && !suite.showsAllFeatures())
      continue;
    bool neverRuns = std::ranges::count(setup.script->required, name) > 0;
    Diagnostic diagnostic{
        range, Severity::Warning, code::fragileFeature,
        fmt::format("no config of the suite defines {}, so {}{}", quote(name),
                    neverRuns ? "the test runs nowhere" : "it is false on every machine",
                    meant.empty() ? ""
                    : isTypo      ? fmt::format("; did you mean {}?", quote(meant))
                                  : fmt::format("; the nearest is {}", quote(meant)))};
    // A run here can vouch for a test that starts to run, but not for one that stops elsewhere.
    if (!meant.empty())
      diagnostic.fixes.push_back(
          {fmt::format("Write {}", quote(meant)), {{range, meant}}, isTypo && neverRuns});
    diagnostics.push_back(std::move(diagnostic));
  }
}

} // namespace filecheck::lints
